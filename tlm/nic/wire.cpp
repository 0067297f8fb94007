#include "star/nic/wire.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include <isa-l/crc.h>

namespace star {
namespace {

struct PacketHeader {
  std::uint32_t header_crc;  ///< Of the rest of this, and of the MessageHeader.
  std::uint32_t data_crc;
  std::uint16_t source;
  std::uint16_t sequence;
  std::uint16_t order;
  std::uint16_t kind : 2;
  std::uint16_t response : 1;
  std::uint16_t lane : 4;
  std::uint16_t padding : 4;
  std::uint16_t opens : 1;
  std::uint16_t unreadable : 1;
  std::uint16_t reserved : 3;

  std::size_t data_offset() const { return sizeof(*this) + (opens ? sizeof(MessageHeader) : 0); }
};

static_assert(sizeof(PacketHeader) == kPayloadBytes && sizeof(MessageHeader) % kPayloadBytes == 0);
static_assert(std::has_unique_object_representations_v<MessageHeader>, "no padding on the wire");

std::uint32_t header_crc(const Bytes& bytes, const PacketHeader& header, NodeId destination) {
  constexpr std::size_t kSkipped = sizeof(header.header_crc);
  return crc32_gzip_refl(destination, &bytes[kSkipped], header.data_offset() - kSkipped);
}

std::uint32_t data_crc(const Bytes& data) { return crc32_gzip_refl(0, data.data(), data.size()); }

}  // namespace

Bytes pack_frame(const Frame& frame, NodeId destination) {
  PacketHeader header{0,
                      data_crc(frame.data),
                      static_cast<std::uint16_t>(frame.source),
                      frame.sequence,
                      frame.order,
                      static_cast<std::uint16_t>(frame.kind),
                      frame.vc == kResponseVc,
                      frame.lane,
                      static_cast<std::uint16_t>(-frame.data.size() % kPayloadBytes),
                      frame.header.has_value(),
                      frame.unreadable,
                      0};
  Bytes bytes(header.data_offset() + frame.data.size() + header.padding);
  std::memcpy(bytes.data(), &header, sizeof(header));
  if (frame.header) std::memcpy(&bytes[sizeof(header)], &*frame.header, sizeof(MessageHeader));
  std::copy(frame.data.begin(), frame.data.end(), bytes.data() + header.data_offset());
  header.header_crc = header_crc(bytes, header, destination);
  std::memcpy(bytes.data(), &header, sizeof(header));
  return bytes;
}

std::optional<NodeId> data_source_of(const Bytes& bytes) {
  if (bytes.size() <= sizeof(PacketHeader)) return std::nullopt;
  PacketHeader header{};
  std::memcpy(&header, bytes.data(), sizeof(header));
  return header.source;
}

bool unpack_frame(const Bytes& bytes, NodeId destination, Frame& frame) {
  PacketHeader header{};
  if (bytes.size() < sizeof(header)) return false;
  std::memcpy(&header, bytes.data(), sizeof(header));
  if (bytes.size() < header.data_offset() + header.padding ||
      header.header_crc != header_crc(bytes, header, destination)) {
    return false;
  }
  frame.kind = static_cast<Frame::Kind>(header.kind);
  frame.source = header.source;
  frame.vc = header.response ? kResponseVc : kRequestVc;
  frame.lane = header.lane;
  frame.sequence = header.sequence;
  frame.order = header.order;
  frame.header.reset();
  if (header.opens) {
    std::memcpy(&frame.header.emplace(), &bytes[sizeof(header)], sizeof(MessageHeader));
  }
  frame.unreadable = header.unreadable != 0;
  frame.data.assign(bytes.data() + header.data_offset(),
                    bytes.data() + bytes.size() - header.padding);
  return header.data_crc == data_crc(frame.data);
}

std::optional<Frame> unpack_frame(const Bytes& bytes, NodeId destination) {
  Frame frame;
  if (!unpack_frame(bytes, destination, frame)) return std::nullopt;
  return frame;
}

}  // namespace star
