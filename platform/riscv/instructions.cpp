#include "platform/riscv/instructions.h"

#include <algorithm>
#include <cstring>

namespace star::riscv {
namespace {

enum Major : unsigned {
  kLoad = 0x03,
  kFloatLoad = 0x07,
  kStore = 0x23,
  kFloatStore = 0x27,
  kAtomic = 0x2f,
  kFirstFloat = 0x43,
  kLastFloat = 0x53,
  kSystem = 0x73,
};

constexpr unsigned kFramePointer = 8;
constexpr std::uint32_t kMret = 0x30200073;
constexpr std::uint32_t kSret = 0x10200073;

constexpr unsigned bits(std::uint32_t word, unsigned high, unsigned low) {
  return word >> low & ((2U << (high - low)) - 1);
}

constexpr bool is_compressed(std::uint32_t word) { return bits(word, 1, 0) != 3; }

std::optional<MemoryUse> compressed_use(Address pc, std::uint32_t word) {
  const unsigned quadrant = bits(word, 1, 0);
  const unsigned width = bits(word, 14, 13);
  if (quadrant == 1 || width == 0) return std::nullopt;
  const bool stores = bits(word, 15, 15) != 0;
  const unsigned bytes = width == 2 ? 4 : 8;
  // The offset's bits below the size of the access stand for its highest ones.
  const auto unfold = [&](unsigned field) { return (field & ~(bytes - 1)) | field % bytes << 6; };
  if (quadrant == 0) {
    const unsigned low = bytes == 4 ? bits(word, 6, 6) << 2 | bits(word, 5, 5) : bits(word, 6, 5);
    return MemoryUse{
        pc, !stores, stores, 8 + bits(word, 9, 7), unfold(bits(word, 12, 10) << 3 | low), bytes};
  }
  const unsigned field = stores ? bits(word, 12, 7) : bits(word, 12, 12) << 5 | bits(word, 6, 2);
  return MemoryUse{pc, !stores, stores, kStackPointer, unfold(field), bytes};
}

std::optional<MemoryUse> memory_use(Address pc, std::uint32_t word) {
  if (is_compressed(word)) return compressed_use(pc, word);
  const unsigned base = bits(word, 19, 15);
  const unsigned bytes = 1U << bits(word, 13, 12);
  const std::int64_t upper = static_cast<std::int32_t>(word) >> 20;
  switch (bits(word, 6, 0)) {
    case kLoad:
    case kFloatLoad:
      return MemoryUse{pc, true, false, base, upper, bytes};
    case kStore:
    case kFloatStore:
      return MemoryUse{pc, false, true, base, (upper & ~31) | bits(word, 11, 7), bytes};
    case kAtomic:
      return MemoryUse{pc, true, true, base, 0, bytes};
    default:
      return std::nullopt;
  }
}

bool sets_float_register(std::uint32_t word) {
  if (is_compressed(word)) return bits(word, 1, 0) != 1 && bits(word, 15, 13) == 1;
  const unsigned major = bits(word, 6, 0);
  return major == kFloatLoad || (major >= kFirstFloat && major <= kLastFloat);
}

}  // namespace

Block::Block(Address address, const std::uint8_t* code, unsigned bytes) {
  for (unsigned offset = 0; offset < bytes && !is_system;) {
    std::uint32_t word = 0;
    std::memcpy(&word, code + offset, std::min<std::size_t>(sizeof(word), bytes - offset));
    last = address + offset;
    offset += is_compressed(word) ? 2 : 4;
    ++length;
    is_work |= sets_float_register(word);
    if (const std::optional<MemoryUse> use = memory_use(last, word)) {
      memory_uses.push_back(*use);
      is_work |= use->stores && use->base != kStackPointer && use->base != kFramePointer;
    }
    if (bits(word, 6, 0) != kSystem) continue;
    is_system = is_work = true;
    ends_in_mret = word == kMret;
    ends_in_sret = word == kSret;
    if (const unsigned operation = bits(word, 13, 12); operation != 0) {
      csr_read = {bits(word, 31, 20), bits(word, 11, 7), operation == 1 || bits(word, 19, 15) != 0};
    }
  }
}

}  // namespace star::riscv
