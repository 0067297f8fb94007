#pragma once

// The packets that NICs exchange. One holds a PacketHeader; a MessageHeader, if it opens a message;
// data; and zeros up to a whole payload.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "star/message/packet.h"
#include "star/nic/atomics.h"
#include "star/nic/nic_config.h"

namespace star {

enum class Operation : std::uint8_t { kPut, kGet, kAtomic, kFetchAtomic, kAck, kReply, kPull };

struct MessageHeader {
  ptl_match_bits_t match_bits = 0;
  ptl_size_t offset = 0;  ///< In a request the one asked for, in a response the one used.
  ptl_size_t length = 0;  ///< Likewise.
  ptl_hdr_data_t hdr_data = 0;
  std::uint32_t transfer = 0;  ///< The initiator's number for the operation.
  std::uint32_t eager = 0;     ///< If not zero, only so many bytes of a put come unasked.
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
  std::array<std::uint8_t, 3> reserved{};

  bool is_atomic() const {
    return operation == Operation::kAtomic || operation == Operation::kFetchAtomic;
  }

  /// A swap's operand comes in front of its data.
  std::size_t operand_length() const {
    return is_atomic() && has_operand(atomic_operation) ? size_of(atomic_type) : 0;
  }

  /// How many bytes of data the message has.
  ptl_size_t data_length() const {
    const bool has_data = is_request() ? writes() : operation == Operation::kReply;
    return has_data ? operand_length() + length : 0;
  }

  /// How many of them come to a receiver that has room for `room`.
  ptl_size_t bytes_sent_for(ptl_size_t room) const {
    return eager == 0 ? data_length() : std::max<ptl_size_t>(eager, room);
  }

  bool is_request() const { return operation < Operation::kAck; }

  /// Of a request: what it does to the target's memory.
  bool writes() const { return operation != Operation::kGet; }
  bool reads() const {
    return operation == Operation::kGet || operation == Operation::kFetchAtomic;
  }

  bool wants_response() const { return reads() || ack_req != PTL_NO_ACK_REQ; }
};

/// The acknowledgement or reply for a request of which no byte was moved.
inline MessageHeader response_to(const MessageHeader& request, ptl_ni_fail_t failure) {
  MessageHeader response;
  response.operation = request.reads() ? Operation::kReply : Operation::kAck;
  response.transfer = request.transfer;
  response.ack_req = request.ack_req;
  response.failure = failure;
  return response;
}

/// A packet without its CRCs and padding.
struct Frame {
  enum class Kind : std::uint8_t {
    kData,
    kProbe,  ///< Every packet of `lane` before `sequence` has been sent.
    kAck,    ///< Every packet before acknowledged() has arrived.
    kNack,   ///< The packet that `lane` should bring next is `sequence`.
  };

  Kind kind = Kind::kData;
  NodeId source = 0;
  unsigned vc = kRequestVc;  ///< In an answer, that of the packets that it is about.
  std::uint8_t lane = 0;
  std::uint16_t sequence = 0;  ///< Counts the packets of a lane, from one NIC to another on one VC.
  std::uint16_t order = 0;     ///< Counts those of all lanes together.
  std::optional<MessageHeader> header{};
  bool unreadable = false;  ///< The sender could not read the data from its host.
  Bytes data{};

  /// An ACK has no lane, and uses both numbers for one that a late ACK cannot alias.
  static Frame acknowledgement(NodeId source, unsigned vc, std::uint32_t next) {
    return {Kind::kAck,
            source,
            vc,
            0,
            static_cast<std::uint16_t>(next >> 16),
            static_cast<std::uint16_t>(next)};
  }
  std::uint32_t acknowledged() const { return std::uint32_t{sequence} << 16 | order; }
};

/// The header's CRC covers the destination too, so that a misrouted packet is refused.
Bytes pack_frame(const Frame& frame, NodeId destination);

/// Unchecked, and only of a packet that carries data: one of the NICs' own is too short to matter.
std::optional<NodeId> data_source_of(const Bytes& bytes);

/// They give nothing, or false, if either CRC fails.
std::optional<Frame> unpack_frame(const Bytes& bytes, NodeId destination);
bool unpack_frame(const Bytes& bytes, NodeId destination, Frame& frame);

/// The length of a packed frame, in STAR messages.
constexpr unsigned packet_messages(bool opens, std::size_t data_length) {
  return 1 +
         ((opens ? sizeof(MessageHeader) : 0) + data_length + kPayloadBytes - 1) / kPayloadBytes;
}

}  // namespace star
