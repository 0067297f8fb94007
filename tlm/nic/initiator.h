#pragma once

#include <cstdint>
#include <unordered_map>

#include "star/nic/logical_ni.h"
#include "star/nic/rx_dma.h"
#include "star/nic/tx_dma.h"

namespace star {

/// Starts puts and gets, and reports their sends, acknowledgements and replies.
class Initiator {
 public:
  Initiator(const NicPlace& place, const Identity& identity, TxDma& tx)
      : place_(place), identity_(identity), tx_(tx) {}

  /// The command is a valid put or get on this MD.
  void start(LogicalNi& ni, const ptl_md_t& md, const Command& command);

  Landing open_response(const MessageHeader& response);

 private:
  /// An operation keeps its own copy of the MD, which may be released before it ends.
  struct Pending {
    LogicalNi* ni;
    unsigned generation;
    ptl_md_t md;
    void* user_ptr;
    Address address;
    ptl_size_t length;
  };

  MessageHeader make_request(const LogicalNi& ni, const Command& command, ptl_pid_t target_pid);
  static void report_send(const Pending& operation, ptl_ni_fail_t failure);
  static void report_response(const Pending& operation, const MessageHeader& response);

  const NicPlace& place_;
  const Identity& identity_;
  TxDma& tx_;
  std::unordered_map<std::uint32_t, Pending> pending_;
  std::uint32_t next_transfer_ = 0;
};

}  // namespace star
