#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "star/channel/link_config.h"
#include "star/message/package.h"

namespace star {

inline constexpr unsigned kMaxPriority = 15;
inline constexpr unsigned kMaxWeight = 255;
inline constexpr double kLeastShare = 1e-3;

/// VCs that an output serves as one. Shares are of what its channel can carry.
struct ServiceClass {
  std::uint32_t vcs = 0;   ///< A bit for each endpoint VC; all its layers come with it.
  unsigned priority = 0;   ///< The higher goes first.
  unsigned weight = 1;     ///< Messages in a turn, among classes of one priority.
  double least_share = 0;  ///< While below this, it goes before all priorities.
  double most_share = 1;
};

/// Says which VC each of many outputs serves first. With a class of the default settings for each
/// VC, that is plain round robin.
class ClassArbiter {
 public:
  /// Each endpoint VC is in one class. `message_clocks` has a message's time on each output.
  ClassArbiter(const std::vector<ServiceClass>& classes, std::vector<float> message_clocks,
               unsigned endpoint_vcs);

  void start_clock() { next_allowed_ = kNever; }

  /// The lowest, of 13 bits, is served first. Gives nothing while the class is at its most.
  std::optional<std::uint32_t> rank(std::size_t output, unsigned vc, Cycle now);

  void charge(std::size_t output, unsigned vc, Cycle now);

  /// When the first of the classes that were refused in this clock may send again.
  Cycle next_allowed() const { return next_allowed_; }

 private:
  /// Times are in parts of a clock.
  struct State {
    std::int64_t owed_from = 0;
    std::int64_t allowed_from = 0;
    std::uint8_t next_vc = 0;
    std::uint8_t turn = 0;  ///< This and `used` are kept by the first class of each priority.
    std::uint8_t used = 0;
  };
  struct Rule {
    ServiceClass settings;
    unsigned first_of_priority;
  };

  std::vector<Rule> rules_;
  std::array<std::uint8_t, kMaxVcs> class_of_{};
  std::vector<float> message_clocks_;
  std::vector<State> states_;
  Cycle next_allowed_ = kNever;
};

}  // namespace star
