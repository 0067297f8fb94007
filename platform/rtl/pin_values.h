#pragma once

#include <optional>

#include "star/channel/link_word.h"

#include "platform/cosim/bus.h"

// The inverses of Bus::set().

namespace star {

inline std::uint64_t number_on(const Bus& bus, unsigned lane) {
  return bus.bits(lane * bus.lane_width(), bus.lane_width());
}

inline bool is_high(const Bus& bus, unsigned lane) { return number_on(bus, lane) != 0; }

inline std::optional<Package> package_on(const Bus& valid, const Bus& bus, unsigned lane) {
  if (!is_high(valid, lane)) return std::nullopt;
  const unsigned lsb = lane * kPackageBits;
  return Package{
      {bus.bits(lsb, 64), bus.bits(lsb + 64, 64)},
      {static_cast<std::uint32_t>(bus.bits(lsb + kPayloadBits + kExtensionBits, kContextBits))},
      static_cast<std::uint32_t>(bus.bits(lsb + kPayloadBits, kExtensionBits))};
}

inline CreditReport credit_on(const Bus& count, const Bus& vc, const Bus& empty, unsigned lane) {
  return {static_cast<std::uint16_t>(number_on(count, lane)),
          static_cast<std::uint8_t>(number_on(vc, lane)), is_high(empty, lane)};
}

inline omb::Wires wires_on(const Bus& fibers, unsigned physical) {
  omb::Wires wires;
  for (unsigned fiber = 0; fiber < kFibers; ++fiber) {
    const unsigned lsb = (physical * kFibers + fiber) * omb::kFiberBits;
    wires[fiber] = {fibers.bits(lsb, 64), fibers.bits(lsb + 64, 64),
                    fibers.bits(lsb + 128, omb::kFiberBits - 128)};
  }
  return wires;
}

}  // namespace star
