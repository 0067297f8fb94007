#pragma once

// The packets that NICs exchange. One holds a PacketHeader; a MessageHeader, if it opens a message;
// data; and zeros up to a whole payload.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "star/message/packet.h"
#include <portals4.h>

namespace star {

enum class Operation : std::uint8_t { kPut, kGet, kAtomic, kFetchAtomic, kAck, kReply };

struct MessageHeader {
  ptl_match_bits_t match_bits = 0;
  ptl_size_t offset = 0;  ///< In a request the one asked for, in a response the one used.
  ptl_size_t length = 0;  ///< Likewise.
  ptl_hdr_data_t hdr_data = 0;
  std::uint32_t transfer = 0;  ///< The initiator's number for the operation.
  ptl_uid_t uid = 0;
  ptl_rank_t rank = 0;  ///< The initiator's, on a logical NI.
  std::uint16_t initiator_pid = 0;
  std::uint16_t target_pid = 0;
  std::uint16_t pt = 0;
  Operation operation = Operation::kPut;
  std::uint8_t ni_kind = 0;
  ptl_ack_req_t ack_req = PTL_NO_ACK_REQ;
  ptl_ni_fail_t failure = PTL_NI_OK;
  ptl_list_t list = PTL_PRIORITY_LIST;
  ptl_op_t atomic_operation = 0;
  ptl_datatype_t atomic_type = 0;
  std::array<std::uint8_t, 7> reserved{};

  /// How many bytes of data follow, in all of the message's packets.
  ptl_size_t data_length() const {
    return operation == Operation::kPut || operation == Operation::kReply ? length : 0;
  }

  bool is_request() const { return operation < Operation::kAck; }

  /// Of a request: what it does to the target's memory.
  bool writes() const { return operation != Operation::kGet; }
  bool reads() const {
    return operation == Operation::kGet || operation == Operation::kFetchAtomic;
  }

  bool wants_response() const { return operation == Operation::kGet || ack_req != PTL_NO_ACK_REQ; }
};

/// The acknowledgement or reply for a request of which no byte was moved.
inline MessageHeader response_to(const MessageHeader& request, ptl_ni_fail_t failure) {
  MessageHeader response;
  response.operation = request.operation == Operation::kGet ? Operation::kReply : Operation::kAck;
  response.transfer = request.transfer;
  response.ack_req = request.ack_req;
  response.failure = failure;
  return response;
}

/// A packet without its CRCs and padding.
struct Frame {
  NodeId source = 0;
  std::uint32_t order = 0;  ///< Counts the packets from one NIC to another on one VC.
  std::optional<MessageHeader> header;
  bool unreadable = false;  ///< The sender could not read the data from its host.
  Bytes data;
};

/// The header's CRC covers the destination too, so that a misrouted packet is refused.
Bytes pack_frame(const Frame& frame, NodeId destination);

/// Gives nothing if either CRC fails.
std::optional<Frame> unpack_frame(const Bytes& bytes, NodeId destination);

}  // namespace star
