#pragma once

#include <array>
#include <cstdint>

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
  std::array<double, kFibers - kLeastFibers + 1> ber{};  ///< On two, three and four fibers.
  unsigned fiber = 0;
  bool level = false;

  /// Above zero, the fault does not strike at `at`, but with this chance in each clock from then
  /// on, and before `until`.
  double rate = 0;
  Cycle until = kNever;
};

}  // namespace star
