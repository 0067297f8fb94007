#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>

#include "star/memory/address_generator.h"
#include "star/memory/open_transfers.h"
#include "star/memory/pieces.h"
#include "star/memory/striper.h"

namespace star::memory {

/// A node's data memory, with the controller that serves transfer requests.
///
/// A request waits, holding back credits, until there is a slot. A write's data is sent only once
/// its request has one, so data never waits for a request, and no cycle of waits can form.
class DataMemory {
 public:
  DataMemory(Lanes& lanes, NodeId node, const Config& config);

  /// A back door that takes no time.
  Storage& storage() { return storage_; }
  const Storage& storage() const { return storage_; }

 private:
  struct Waiting {
    Messages packet;
    Action finished;
  };
  struct Write {
    std::uint32_t key;
    Request request;
    AwaitedPieces awaited;
    Cycle last_progress = 0;  ///< When all data so far is in the memory.
  };
  /// A piece, once the controller has planned it.
  struct Plan {
    std::vector<Run> runs;
    Cycle moved;
    Cycle done;
  };

  void admit();
  void start(const Messages& packet);
  std::optional<Plan> plan(const Access& access, std::uint32_t piece);
  void start_read(const Request& request);
  void take_piece(const Messages& packet, const Action& finished);
  void reply(NodeId requester, unsigned tag, Status status);
  void end_write(const Write& write, Status status);
  void free_slot();

  Lanes& lanes_;
  Storage storage_;
  Controller controller_;
  Port request_port_;
  Port data_port_;
  Striper striper_;
  OpenTransfers<Write> writes_;
  std::deque<Waiting> waiting_;
  unsigned free_slots_;
};

}  // namespace star::memory
