#include "star/payload/formats.h"

#include "star/support/bits.h"
#include "star/support/require.h"

namespace star {
namespace {

// With bit 4 set, bits 1:0 of a code give the kind of payload and bits 3:2 its guard or shape.
constexpr std::uint32_t kNotTwoDoubles = 0b10000;
constexpr std::uint32_t kKindMask = ~std::uint32_t{0b01100};
constexpr std::uint32_t kIndexedDouble = 0b10000;
constexpr std::uint32_t kFloats = 0b10010;
constexpr std::uint32_t kPosits = 0b10011;
constexpr unsigned kUpperPairLsb = 2;

/// The slots of each shape.
constexpr std::array<unsigned, 4> kShapes{4, 2, 1, 6};

constexpr std::uint32_t packed_code(std::uint32_t kind, unsigned slots) {
  std::uint32_t shape = 0;
  while (kShapes.at(shape) != slots) ++shape;
  return kind | shape << kUpperPairLsb;
}

template <typename Format>
constexpr std::uint32_t kCode = 0;
template <unsigned Bits, unsigned Slots>
constexpr std::uint32_t kCode<PackedNumbers<IeeeFloat<Bits>, Slots>> = packed_code(kFloats, Slots);
template <unsigned Bits, unsigned Slots>
constexpr std::uint32_t kCode<PackedNumbers<Posit<Bits>, Slots>> = packed_code(kPosits, Slots);

// No field of any format crosses from one half of the payload to the other.
void put(Payload& payload, unsigned lsb, std::uint64_t value) {
  (lsb < 64 ? payload.low : payload.high) |= value << (lsb % 64);
}

std::uint64_t get(const Payload& payload, unsigned lsb, unsigned width) {
  const std::uint64_t half = lsb < 64 ? payload.low : payload.high;
  return width == 64 ? half : field(half, lsb % 64, width);
}

template <typename Format>
constexpr unsigned index_lsb(unsigned slot) {
  return Format::kSlots * Format::kNumberBits + slot * Format::kIndexBits;
}

Package make_package(std::uint32_t extension, const Payload& payload) {
  Package package;
  package.extension = extension;
  package.payload = payload;
  return package;
}

std::uint32_t checked_guard(std::string_view name, const GuardedDouble& number) {
  require_range<std::uint64_t>(name, number.guard, 0, low_mask(GuardedDouble::kGuardBits));
  return number.guard;
}

Package pack_format(const TwoDoubles& pair) {
  const std::uint32_t first = checked_guard("the first double's guard", pair.first);
  const std::uint32_t second = checked_guard("the second double's guard", pair.second);
  return make_package(
      first | second << kUpperPairLsb,
      {same_bits<std::uint64_t>(pair.first.value), same_bits<std::uint64_t>(pair.second.value)});
}

Package pack_format(const IndexedDouble& element) {
  const std::uint32_t guard = checked_guard("the indexed double's guard", element.number);
  return make_package(kIndexedDouble | guard << kUpperPairLsb,
                      {same_bits<std::uint64_t>(element.number.value), element.index_list});
}

Package pack_format(const RawBytes& raw) {
  Payload payload;
  for (unsigned i = 0; i < kPayloadBytes; ++i) put(payload, 8 * i, raw.bytes[i]);
  return make_package(kRawBytes, payload);
}

template <typename Number, unsigned Slots>
Package pack_format(const PackedNumbers<Number, Slots>& packed) {
  using Format = PackedNumbers<Number, Slots>;
  require_range<std::size_t>("the number of components", packed.components.size(), 0, Slots);
  Payload payload;
  unsigned slot = 0;
  for (const auto& [number, index] : packed.components) {
    if (index > Format::kMaxIndex) {
      throw std::invalid_argument(fmt::format("the index of component {} is {}; expected 0 to {}",
                                              slot, index, Format::kMaxIndex));
    }
    put(payload, slot * Format::kNumberBits, number.bits);
    put(payload, index_lsb<Format>(slot++), index);
  }
  for (; slot < Slots; ++slot) put(payload, index_lsb<Format>(slot), Format::kMaxIndex + 1);
  return make_package(kCode<Format>, payload);
}

Package pack_format(const ReservedPayload& reserved) {
  const Package package = make_package(reserved.extension, reserved.payload);
  require_range<std::uint64_t>("the extension code", package.extension, 0,
                               low_mask(kExtensionBits));
  if (!std::holds_alternative<ReservedPayload>(unpack(package))) {
    throw std::invalid_argument(
        fmt::format("the extension code is {:#07b}; expected a reserved one", package.extension));
  }
  return package;
}

GuardedDouble unpack_double(std::uint64_t bits, std::uint32_t code, unsigned guard_lsb) {
  return {same_bits<double>(bits),
          static_cast<unsigned>(field(code, guard_lsb, GuardedDouble::kGuardBits))};
}

RawBytes unpack_bytes(const Payload& payload) {
  RawBytes raw;
  for (unsigned i = 0; i < kPayloadBytes; ++i) raw.bytes[i] = get(payload, 8 * i, 8);
  return raw;
}

template <typename Format>
Format unpack_numbers(const Payload& payload) {
  Format packed;
  for (unsigned slot = 0; slot < Format::kSlots; ++slot) {
    typename Format::Component component;
    component.number.bits = get(payload, slot * Format::kNumberBits, Format::kNumberBits);
    component.index = get(payload, index_lsb<Format>(slot), Format::kIndexBits);
    if (component.index <= Format::kMaxIndex) packed.components.push_back(component);
  }
  return packed;
}

}  // namespace

Package pack(const TypedPayload& typed) {
  return std::visit([](const auto& format) { return pack_format(format); }, typed);
}

TypedPayload unpack(const Package& package) {
  const std::uint32_t code = package.extension;
  const Payload& payload = package.payload;
  if (code < kNotTwoDoubles) {
    return TwoDoubles{unpack_double(payload.low, code, 0),
                      unpack_double(payload.high, code, kUpperPairLsb)};
  }
  if ((code & kKindMask) == kIndexedDouble) {
    return IndexedDouble{unpack_double(payload.low, code, kUpperPairLsb), payload.high};
  }
  switch (code) {
    case kRawBytes:
      return unpack_bytes(payload);
    case kCode<Floats4x16>:
      return unpack_numbers<Floats4x16>(payload);
    case kCode<Floats2x32>:
      return unpack_numbers<Floats2x32>(payload);
    case kCode<Floats1x64>:
      return unpack_numbers<Floats1x64>(payload);
    case kCode<Floats6x16>:
      return unpack_numbers<Floats6x16>(payload);
    case kCode<Posits4x16>:
      return unpack_numbers<Posits4x16>(payload);
    case kCode<Posits2x32>:
      return unpack_numbers<Posits2x32>(payload);
    case kCode<Posits1x64>:
      return unpack_numbers<Posits1x64>(payload);
    case kCode<Posits6x16>:
      return unpack_numbers<Posits6x16>(payload);
    default:
      return ReservedPayload{code, payload};
  }
}

}  // namespace star
