#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <set>

#include "star/memory/memory_config.h"
#include "star/memory/open_transfers.h"
#include "star/memory/pieces.h"
#include "star/memory/striper.h"

namespace star::memory {

/// Called once, when a transfer has ended. `data` is what a read that went well has brought.
using Done = std::function<void(Status status, Bytes data)>;

/// What those who start transfers have in common: tags, a window and a timeout.
class Client {
 public:
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  bool has_room() const { return open_.size() < window_; }

 protected:
  struct Transfer {
    NodeId peer;
    Bytes data;
    Done done;
    enum class Awaits : std::uint8_t { kData, kGrant, kAnswer } awaits;
    AwaitedPieces pieces{data.size()};
    std::uint32_t key = 0;  ///< The tag.
    Cycle last_progress = 0;
  };

  /// `peers` are the nodes that can serve this client, and must outlive it.
  Client(Lanes& lanes, const Config& config, const std::set<NodeId>& peers);
  ~Client() = default;

  /// Whether a transfer can start. A refusal is counted.
  Status check(NodeId peer, bool well_formed);

  std::shared_ptr<Transfer> open(Transfer transfer);

  /// The transfer that a packet from its peer belongs to, if any.
  std::shared_ptr<Transfer> find(const Header& header) const;

  /// Sends the data in pieces, each behind `header`, until the transfer ends.
  Striper::Source pieces_of(const std::shared_ptr<Transfer>& transfer, const Port& port,
                            Header header);

  /// After a piece is crossed off: the last one ends the transfer.
  void note_piece(Transfer& transfer);

  void end(Transfer& transfer, Status status);

  Lanes& lanes() const { return lanes_; }

 private:
  Lanes& lanes_;
  const unsigned window_;
  const std::set<NodeId>& peers_;
  OpenTransfers<Transfer> open_;
  std::uint32_t last_tag_ = 0;
};

}  // namespace star::memory
