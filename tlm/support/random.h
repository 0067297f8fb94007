#pragma once

#include <cmath>
#include <cstdint>
#include <string_view>

#include <pcg_random.hpp>

namespace star {

/// A random stream that depends on the seed and its owner's name alone, and so neither on the
/// order in which blocks are visited nor on what else the platform holds.
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, std::string_view name);

  std::uint64_t bits() {
    const std::uint64_t high = engine_();
    return high << 32 | engine_();
  }

  /// Uniform over 0 to `bound` - 1.
  std::uint32_t below(std::uint32_t bound) { return engine_(bound); }

  /// Uniform over (0, 1].
  double unit() { return static_cast<double>((bits() >> 11) + 1) * 0x1p-53; }

  bool chance(double probability) { return unit() <= probability; }

 private:
  pcg32 engine_;
};

/// Draws how many trials fail before the next success, so that the failures cost nothing.
class GapDistribution {
 public:
  /// A gap this long stands for one that never ends.
  static constexpr std::uint64_t kEndless = std::uint64_t{1} << 62;

  explicit GapDistribution(double probability) : scale_(1 / std::log1p(-probability)) {}

  std::uint64_t operator()(RandomStream& random) const {
    const double gap = std::log(random.unit()) * scale_;
    return gap >= 0 && gap < static_cast<double>(kEndless) ? static_cast<std::uint64_t>(gap)
                                                           : kEndless;
  }

 private:
  double scale_;
};

}  // namespace star
