#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "star/channel/link_config.h"
#include "star/message/message.h"
#include "star/support/time.h"

namespace star {

/// Something that goes wrong in one direction of a physical channel, at its sending end.
/// Times are the clocks in which frames enter the fibers.
struct Fault {
  enum class Kind : std::uint8_t {
    kFlip,     ///< Inverts `bits` of one message.
    kDegrade,  ///< Sets the bit error rate to `ber`.
    kCut,      ///< No fiber has light.
    kBurst,    ///< Raises the bit error rate to `ber`, whatever it is set to meanwhile.
    kStuck,    ///< `fiber` sends nothing but `level`.
  };

  Kind kind = Kind::kFlip;
  Cycle at = 0;
  Cycle duration = kNever;  ///< Of all kinds but a flip.
  Message bits{};

  /// On two, three and four fibers; on a serial link, at the full and at half the rate.
  std::array<double, kFibers - kLeastFibers + 1> ber{};
  unsigned fiber = 0;
  bool level = false;

  /// Above zero, the fault does not strike at `at`, but with this chance in each clock from then
  /// on, and before `until`.
  double rate = 0;
  Cycle until = kNever;

  /// Confines a cut or a bit error rate to one lane of a serial link.
  std::optional<unsigned> lane{};

  /// Whether the link has the part that the fault is in.
  bool can_strike(const LinkConfig& link) const {
    if (lane) return link.serial && *lane < link.serial->lanes;
    return kind != Kind::kStuck || link.has_fibers();
  }
};

}  // namespace star
