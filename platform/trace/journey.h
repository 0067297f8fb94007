#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "star/channel/link_config.h"
#include "star/message/package.h"

namespace star {

/// What a message is part of, as far as its contents tell.
struct Cargo {
  const char* what = "other";
  std::optional<std::uint32_t> number{};  ///< Its sender's count, within the flow.
  bool retransmit = false;                ///< A NIC has sent this packet before.
  std::optional<Cycle> ready{};           ///< When its sender had it.
};

/// A stay in a node or router, and the crossing of the link that leads on.
struct Hop {
  PortId at = 0;  ///< The port that it left by; until then, the one that it came in by.
  Cycle arrived = 0;
  std::optional<Cycle> left{};
  std::optional<Cycle> accepted{};  ///< By the far end.
  Cycle last_sent = kNever;
  unsigned resends = 0;
  const char* outcome = "";
};

/// The way of one message through a fabric.
struct Journey {
  static constexpr std::uint64_t kNoPacket = kNever;

  std::uint64_t message = 0;  ///< Both count from zero, in the order of entering the fabric.
  std::uint64_t packet = 0;
  Package package;  ///< As it entered.
  Package latest;   ///< As an error that SECDED missed may have left it.
  Cargo cargo;
  std::vector<Hop> hops;
};

}  // namespace star
