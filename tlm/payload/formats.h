#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "star/message/package.h"
#include "star/payload/guarded_double.h"
#include "star/payload/ieee_float.h"
#include "star/payload/posit.h"

namespace star {

struct TwoDoubles {
  GuardedDouble first;
  GuardedDouble second;
};

/// An element of a sparse vector or matrix.
struct IndexedDouble {
  GuardedDouble number;
  std::uint64_t index_list = 0;  ///< The program divides it; see join_indices().
};

struct RawBytes {
  std::array<std::uint8_t, kPayloadBytes> bytes{};
};

/// Up to `Slots` numbers, each with an index. The indices share the bits that the numbers leave.
template <typename Number, unsigned Slots>
struct PackedNumbers {
  static constexpr unsigned kSlots = Slots;
  static constexpr unsigned kNumberBits = 8 * sizeof(typename Number::Word);
  static constexpr unsigned kIndexBits = kPayloadBits / Slots - kNumberBits;
  /// One less than all ones, which marks an empty slot.
  static constexpr std::uint64_t kMaxIndex = (~std::uint64_t{0} >> (64 - kIndexBits)) - 1;

  struct Component {
    Number number;
    std::uint64_t index = 0;
  };

  std::vector<Component> components;
};

using Floats4x16 = PackedNumbers<Float16, 4>;
using Floats2x32 = PackedNumbers<Float32, 2>;
using Floats1x64 = PackedNumbers<Float64, 1>;
using Floats6x16 = PackedNumbers<Float16, 6>;
using Posits4x16 = PackedNumbers<Posit16, 4>;
using Posits2x32 = PackedNumbers<Posit32, 2>;
using Posits1x64 = PackedNumbers<Posit64, 1>;
using Posits6x16 = PackedNumbers<Posit16, 6>;

/// A payload whose extension code has no format.
struct ReservedPayload {
  std::uint32_t extension = 0;
  Payload payload;
};

using TypedPayload =
    std::variant<TwoDoubles, IndexedDouble, RawBytes, Floats4x16, Floats2x32, Floats1x64,
                 Floats6x16, Posits4x16, Posits2x32, Posits1x64, Posits6x16, ReservedPayload>;

/// A package with the extension code and payload of `typed`, and a context of zero.
/// Throws std::invalid_argument, naming the part that does not fit. It never rounds.
Package pack(const TypedPayload& typed);

/// Reads the extension code and payload. Every pattern of bits has a result.
TypedPayload unpack(const Package& package);

}  // namespace star
