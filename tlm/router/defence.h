#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace star {

/// What a switch does to defend itself against a corrupt context or a dead link.
enum class Defence : std::uint8_t {
  kOrphan,          ///< Dropped: not `first`, and no packet is open.
  kOverrun,         ///< Dropped: its VC buffer is full.
  kBadDestination,  ///< Dropped: no route, a route back where it came from, or no such VC.
  kClosedPacket,    ///< An open packet was closed: a new `first`, a timeout, or its input is down.
  kDeadOutput,      ///< Dropped: its output is down.
};

inline constexpr std::size_t kDefences = 5;

/// In the order of Defence.
inline constexpr std::array<const char*, kDefences> kDefenceNames = {
    "orphan", "overrun", "bad_destination", "closed_packet", "dead_output"};

struct DefenceCounts : std::array<std::uint64_t, kDefences> {
  std::uint64_t& of(Defence defence) { return (*this)[static_cast<std::size_t>(defence)]; }

  DefenceCounts& operator+=(const DefenceCounts& more) {
    for (std::size_t i = 0; i < kDefences; ++i) (*this)[i] += more[i];
    return *this;
  }
};

}  // namespace star
