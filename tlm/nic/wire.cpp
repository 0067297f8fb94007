#include "star/nic/wire.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include <zlib.h>

namespace star {
namespace {

struct PacketHeader {
  std::uint32_t header_crc;  ///< Of the rest of this, and of the MessageHeader.
  std::uint32_t data_crc;
  std::uint32_t order;
  std::uint16_t source;
  std::uint16_t length : 14;
  std::uint16_t opens : 1;
  std::uint16_t unreadable : 1;

  std::size_t data_offset() const { return sizeof(*this) + (opens ? sizeof(MessageHeader) : 0); }

  std::size_t packet_size() const {
    return (data_offset() + length + kPayloadBytes - 1) / kPayloadBytes * kPayloadBytes;
  }
};

static_assert(sizeof(PacketHeader) == kPayloadBytes);
static_assert(std::has_unique_object_representations_v<MessageHeader>, "no padding on the wire");

std::uint32_t header_crc(const Bytes& bytes, const PacketHeader& header, NodeId destination) {
  constexpr std::size_t kSkipped = sizeof(header.header_crc);
  return crc32(destination, &bytes[kSkipped], header.data_offset() - kSkipped);
}

std::uint32_t data_crc(const Bytes& data) { return crc32(0, data.data(), data.size()); }

}  // namespace

Bytes pack_frame(const Frame& frame, NodeId destination) {
  PacketHeader header{0,
                      data_crc(frame.data),
                      frame.order,
                      static_cast<std::uint16_t>(frame.source),
                      static_cast<std::uint16_t>(frame.data.size()),
                      frame.header.has_value(),
                      frame.unreadable};
  Bytes bytes(header.packet_size());
  std::memcpy(bytes.data(), &header, sizeof(header));
  if (frame.header) std::memcpy(&bytes[sizeof(header)], &*frame.header, sizeof(MessageHeader));
  std::copy(frame.data.begin(), frame.data.end(), bytes.data() + header.data_offset());
  header.header_crc = header_crc(bytes, header, destination);
  std::memcpy(bytes.data(), &header, sizeof(header));
  return bytes;
}

std::optional<Frame> unpack_frame(const Bytes& bytes, NodeId destination) {
  PacketHeader header{};
  if (bytes.size() < sizeof(header)) return std::nullopt;
  std::memcpy(&header, bytes.data(), sizeof(header));
  if (bytes.size() != header.packet_size() ||
      header.header_crc != header_crc(bytes, header, destination)) {
    return std::nullopt;
  }
  const std::uint8_t* data = bytes.data() + header.data_offset();
  Frame frame{header.source, header.order, std::nullopt, header.unreadable != 0,
              Bytes(data, data + header.length)};
  if (header.data_crc != data_crc(frame.data)) return std::nullopt;
  if (header.opens) {
    std::memcpy(&frame.header.emplace(), &bytes[sizeof(header)], sizeof(MessageHeader));
  }
  return frame;
}

}  // namespace star
