#pragma once

#include <star_workload/rank.h>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace star::workload {

inline constexpr unsigned kAnyRank = PTL_RANK_ANY;
inline constexpr std::uint64_t kAnyTag = ~std::uint64_t{0};

/// Who sent a message, or was sent it; with what tag; and how long it was.
struct Status {
  unsigned rank = 0;
  std::uint64_t tag = 0;
  std::size_t bytes = 0;
};

class Messenger;
struct Operation;

/// A send or a receive that is under way. Its memory is the NIC's until it is done.
class [[nodiscard]] Request {
 public:
  Request(Request&& other) noexcept;
  Request& operator=(Request&&) = delete;

  /// Waits for it. If an exception is under way, it withdraws it instead.
  ~Request();

  Status wait();
  bool test();

 private:
  friend class Messages;
  Request(Messenger& messenger, std::unique_ptr<Operation> operation);

  Messenger* messenger_;
  std::unique_ptr<Operation> operation_;
  bool waited_ = false;
};

/// Tagged messages, which the NIC matches. Those from one rank to another match in the order sent.
/// A misuse throws std::invalid_argument, and a transfer that failed std::runtime_error.
class Messages {
 public:
  /// A send of at most so many bytes takes a copy, and is done at once. A longer one is done when
  /// it has been received.
  static constexpr std::size_t kShort = 1024;

  /// The first on each rank meets the other ranks'. All on a rank are the same.
  explicit Messages(Rank& rank);

  Request start_send(unsigned to, std::uint64_t tag, Span data);

  /// A message that is longer than the room is an error.
  Request start_receive(unsigned from, std::uint64_t tag, Span room);

  void send(unsigned to, std::uint64_t tag, Span data) { start_send(to, tag, data).wait(); }
  Status receive(unsigned from, std::uint64_t tag, Span room) {
    return start_receive(from, tag, room).wait();
  }

 private:
  Messenger* messenger_;
};

}  // namespace star::workload
