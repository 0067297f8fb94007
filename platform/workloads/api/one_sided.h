#pragma once

// Puts, gets and atomics, the counters that they add to, and the triggers that start them. A misuse
// throws std::invalid_argument, and a transfer that failed std::runtime_error.

#include <star_workload/rank.h>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace star::workload {

/// Holds an operation in the NIC until a counter gets there. The default holds nothing.
struct Trigger {
  ptl_handle_ct_t counter = PTL_CT_NONE;
  std::uint64_t threshold = 0;
};

/// A count that the NIC keeps, from zero.
class Counter {
 public:
  /// The report of a deadlock calls it `what`, with the key after that.
  explicit Counter(Rank& rank, const char* what = "a counter",
                   std::optional<std::uint64_t> key = {});
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;
  ~Counter();

  std::uint64_t value() const;
  void wait(std::uint64_t threshold) const;
  void add(std::uint64_t amount, Trigger when = {}) const;

  Trigger reaches(std::uint64_t threshold) const { return {handle_, threshold}; }
  ptl_handle_ct_t handle() const { return handle_; }

 private:
  FiberHost& host_;
  const char* const what_;
  const std::optional<std::uint64_t> key_;
  ptl_handle_ct_t handle_ = PTL_INVALID_HANDLE;
};

/// Memory that other ranks reach by its key, which they must not try before it is made.
class Window {
 public:
  /// The memory must outlive it.
  Window(Rank& rank, std::uint64_t key, Span memory);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Of the puts, gets and atomics that are done with it.
  const Counter& accesses() const { return accesses_; }

 private:
  Counter accesses_;
  ptl_handle_me_t entry_ = PTL_INVALID_HANDLE;
};

/// A place in a rank's window.
struct Remote {
  unsigned rank = 0;
  std::uint64_t key = 0;
  std::size_t offset = 0;
};

/// Memory that transfers come from, or go to. They return at once, and keep their order to a rank.
class Buffer {
 public:
  /// When a put or an atomic is complete. A get is, once its data has landed.
  enum class Completion : std::uint8_t {
    kSent,   ///< The memory may be used again. Up to 64 bytes with no trigger are so at once,
             ///< and are not counted.
    kAcked,  ///< The data is in the window. Only so does a rank hear that there was none.
  };

  /// The memory must outlive it.
  Buffer(Rank& rank, Span memory, Completion completion = Completion::kSent);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  /// Waits for its transfers, unless an exception is under way and one had a trigger.
  ~Buffer();

  /// Each moves `bytes` from, or to, `offset` of this buffer.
  void put(std::size_t offset, std::size_t bytes, Remote to, Trigger when = {});
  void get(std::size_t offset, std::size_t bytes, Remote from, Trigger when = {});
  void atomic(std::size_t offset, std::size_t bytes, Remote to, ptl_op_t operation,
              ptl_datatype_t type, Trigger when = {});

  /// Waits until all of its transfers are complete.
  void flush();

  const Counter& completions() const { return completions_; }

 private:
  void check(std::size_t offset, std::size_t bytes, const Remote& remote) const;
  ptl_handle_md_t source(std::size_t bytes, const Trigger& when) const;
  void count(ptl_handle_md_t md, const Trigger& when);

  Rank& rank_;
  const Span memory_;
  const ptl_ack_req_t ack_;
  Counter completions_;
  ptl_handle_md_t counted_ = PTL_INVALID_HANDLE;
  ptl_handle_md_t uncounted_ = PTL_INVALID_HANDLE;
  std::uint64_t started_ = 0;
  std::uint64_t flushed_ = 0;
  bool triggered_ = false;
};

}  // namespace star::workload
