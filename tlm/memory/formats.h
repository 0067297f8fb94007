#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "star/message/packet.h"

namespace star::memory {

/// One packet, from `first` to `last`.
using Messages = std::vector<Package>;

inline constexpr unsigned kTagBits = 12;
inline constexpr unsigned kMaxCount = 1U << 20;
inline constexpr unsigned kMaxElement = kPayloadBytes;
inline constexpr unsigned kMaxTransferBytes = kMaxCount * kMaxElement;
inline constexpr unsigned kShortIndices = 4;
inline constexpr unsigned kShortIndexBits = 10;

/// An entry of an index list in data memory: little-endian, and counted in elements.
using Index = std::uint32_t;

enum class Status : std::uint8_t {
  kOk,
  kGranted,  ///< Not an end: a memory is ready for a write's data.
  kMalformed,
  kOutOfRange,
  kTimedOut,
  kWrongNode,  ///< Refused at its source: the destination cannot serve this.
  kBusy,       ///< Refused at its source, which has no room for it now.
};

const char* describe(Status status);

enum class Pattern : std::uint8_t { kContiguous, kStrided, kIndexed, kShortIndexed };

/// The elements that one request reads or writes.
struct Access {
  bool write = false;
  Pattern pattern = Pattern::kContiguous;
  std::uint64_t address = 0;  ///< Of the first element, or of index 0.
  std::uint32_t count = 1;
  unsigned element = 8;                        ///< Bytes: a power of two.
  std::int64_t stride = 0;                     ///< kStrided: bytes from one element to the next.
  std::uint64_t list = 0;                      ///< kIndexed: the address of the index list.
  std::array<Index, kShortIndices> indices{};  ///< kShortIndexed.

  std::uint32_t bytes() const { return count * element; }

  /// Whether a request can express it.
  bool well_formed() const;
};

/// The one message that asks for a transfer.
struct Request {
  NodeId source = 0;
  unsigned tag = 0;
  Access access;

  /// The access must be well formed.
  Payload pack() const;

  /// Gives nothing unless the packet is just what pack() makes of some request.
  static std::optional<Request> unpack(const Messages& packet);
};

/// A reply, or the first message of a piece of data. Its source and tag lie where a request's do.
struct Header {
  NodeId source = 0;
  unsigned tag = 0;
  Status status = Status::kOk;
  std::uint32_t piece = 0;
  std::uint32_t address = 0;  ///< Of a whole task load, as is `length`.
  std::uint32_t length = 0;

  Payload pack() const;
  static Header unpack(const Messages& packet);
};

}  // namespace star::memory
