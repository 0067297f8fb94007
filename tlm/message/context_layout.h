#pragma once

#include <cstdint>

#include "star/message/package.h"

namespace star {

/// Adjacent bits of a context.
class ContextField {
 public:
  /// `lsb` + `width` is at most 32.
  constexpr ContextField(unsigned lsb, unsigned width) : lsb_(lsb), mask_(low_mask(width) << lsb) {}

  constexpr std::uint32_t mask() const { return mask_; }
  constexpr std::uint32_t largest() const { return mask_ >> lsb_; }

  constexpr std::uint32_t of(Context context) const { return (context.bits & mask_) >> lsb_; }
  constexpr bool set_in(Context context) const { return (context.bits & mask_) != 0; }
  constexpr std::uint32_t place(std::uint32_t value) const { return value << lsb_ & mask_; }

 private:
  std::uint32_t lsb_;
  std::uint32_t mask_;
};

/// Where the cores and routers of a fabric find what they read in a context. All other bits belong
/// to the program, and travel unchanged.
struct ContextLayout {
  ContextField destination{kDestinationLsb, kDestinationBits};
  ContextField vc{kVcLsb, kVcBits};
  ContextField valid{kValidBit, 1};  ///< Clear in the link's own messages.
  ContextField first{kFirstBit, 1};
  ContextField last{kLastBit, 1};

  constexpr std::uint32_t program_mask() const {
    return ~(destination.mask() | vc.mask() | valid.mask() | first.mask() | last.mask());
  }

  /// The program's bits as one number, the lowest first.
  std::uint32_t program(Context context) const;

  /// Throws std::invalid_argument if `value` needs more bits than the program has.
  std::uint32_t place_program(std::uint32_t value) const;

  /// Throws std::invalid_argument if fields overlap, or are too narrow or too wide.
  void validate(unsigned nodes, unsigned vcs) const;
};

inline constexpr ContextLayout kDefaultLayout;

}  // namespace star
