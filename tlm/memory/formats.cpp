#include "star/memory/formats.h"

#include <algorithm>

#include "star/memory/memory_config.h"

namespace star::memory {
namespace {

struct Field {
  unsigned lsb;
  unsigned width;

  std::uint64_t of(std::uint64_t word) const { return field(word, lsb, width); }
  std::uint64_t place(std::uint64_t value) const { return (value & low_mask(width)) << lsb; }
};

// The low word.
constexpr Field kSource{0, 16};
constexpr Field kTag{16, kTagBits};
constexpr Field kStatus{28, 4};
constexpr Field kWrite{28, 1};
constexpr Field kPattern{29, 2};
constexpr Field kAddress{32, 32};

// The high word of a request.
constexpr Field kCountLessOne{0, 20};
constexpr Field kElementLog{20, 3};
constexpr Field kOperand{24, 40};

// The high word of a header.
constexpr Field kPiece{0, 32};
constexpr Field kLength{32, 32};

constexpr std::int64_t kStrideLimit = std::int64_t{1} << (kOperand.width - 1);

constexpr Field short_index(unsigned n) {
  return {kOperand.lsb + n * kShortIndexBits, kShortIndexBits};
}

}  // namespace

const char* describe(Status status) {
  constexpr std::array kWords = {"done",
                                 "granted",
                                 "refused as malformed",
                                 "refused as out of range",
                                 "timed out",
                                 "refused, as the node cannot serve it",
                                 "refused, as too many are open"};
  const auto number = static_cast<std::size_t>(status);
  return number < kWords.size() ? kWords[number] : "answered with an unknown status";
}

bool Access::well_formed() const {
  if (address >= kMaxSize || count == 0 || count > kMaxCount) return false;
  if (element > kMaxElement || __builtin_popcount(element) != 1) return false;
  switch (pattern) {
    case Pattern::kContiguous:
      return true;
    case Pattern::kStrided:
      return stride >= -kStrideLimit && stride < kStrideLimit;
    case Pattern::kIndexed:
      return list < kMaxSize;
    case Pattern::kShortIndexed:
      return count <= kShortIndices &&
             *std::max_element(indices.begin(), indices.begin() + count) >> kShortIndexBits == 0;
  }
  return false;
}

Payload Request::pack() const {
  Payload payload{
      kSource.place(source) | kTag.place(tag) | kWrite.place(access.write) |
          kPattern.place(static_cast<unsigned>(access.pattern)) | kAddress.place(access.address),
      kCountLessOne.place(access.count - 1) | kElementLog.place(__builtin_ctz(access.element))};
  if (access.pattern == Pattern::kStrided) payload.high |= kOperand.place(access.stride);
  if (access.pattern == Pattern::kIndexed) payload.high |= kOperand.place(access.list);
  if (access.pattern == Pattern::kShortIndexed) {
    for (unsigned n = 0; n < access.count; ++n) {
      payload.high |= short_index(n).place(access.indices[n]);
    }
  }
  return payload;
}

std::optional<Request> Request::unpack(const Messages& packet) {
  if (packet.size() != 1 || packet.front().extension != kRawBytes) return std::nullopt;
  const auto [low, high] = packet.front().payload;
  const Header header = Header::unpack(packet);
  Request request{header.source, header.tag, {}};
  Access& access = request.access;
  access.write = kWrite.of(low) != 0;
  access.pattern = static_cast<Pattern>(kPattern.of(low));
  access.address = header.address;
  access.count = kCountLessOne.of(high) + 1;
  access.element = 1U << kElementLog.of(high);
  access.stride = static_cast<std::int64_t>(high) >> kOperand.lsb;
  access.list = kOperand.of(high);
  for (unsigned n = 0; n < kShortIndices; ++n) access.indices[n] = short_index(n).of(high);
  if (!access.well_formed()) return std::nullopt;
  // This finds any bit that is set and has no meaning.
  const Payload again = request.pack();
  if (again.low != low || again.high != high) return std::nullopt;
  return request;
}

Payload Header::pack() const {
  return {kSource.place(source) | kTag.place(tag) | kStatus.place(static_cast<unsigned>(status)) |
              kAddress.place(address),
          kPiece.place(piece) | kLength.place(length)};
}

Header Header::unpack(const Messages& packet) {
  const auto [low, high] = packet.front().payload;
  Header header;
  header.source = kSource.of(low);
  header.tag = kTag.of(low);
  header.status = static_cast<Status>(kStatus.of(low));
  header.address = kAddress.of(low);
  header.piece = kPiece.of(high);
  header.length = kLength.of(high);
  return header;
}

}  // namespace star::memory
