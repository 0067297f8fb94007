#pragma once

#include <cstdint>
#include <optional>

#include "star/channel/link_config.h"

namespace star {

/// One step that a receiver took after an uncorrectable message.
struct Recovery {
  enum class Action : std::uint8_t { kResend, kDown };

  PortId receiver = 0;
  Action action = Action::kResend;
  unsigned fibers = 0;
  Cycle detected = 0;
  std::optional<Cycle> resumed;  ///< When the next message was accepted; none if the step failed.
};

/// Messages, idle ones too. A message that was hit counts in one of the first three.
struct ErrorCounts {
  std::uint64_t corrected = 0;
  std::uint64_t uncorrectable = 0;
  std::uint64_t undetected = 0;
  std::uint64_t resent = 0;
  std::uint64_t link_words_lost = 0;
};

}  // namespace star
