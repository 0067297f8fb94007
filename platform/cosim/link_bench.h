#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platform/cosim/bench.h"
#include "platform/cosim/link_model.h"
#include "platform/cosim/link_pins.h"

namespace star {

enum class LinkBlock : std::uint8_t {
  kChannel,  ///< A data channel and its spare. The model stands in for the control channels.
  kBundle,
};

/// Runs one end of a link through episodes of random length, with the model at the far end. Each
/// starts with a reset in the midst of traffic, and has its own medium, length and faults.
class LinkBench : public Bench {
 public:
  LinkBench(std::uint64_t seed, LinkBlock block);

  void step() override;
  Coverage coverage() const override;

 private:
  using Goals = std::map<std::string, std::uint64_t>;

  void start_episode();
  void drive_packages(const LinkClock& now);
  void drive_fibers();
  void expect_channels(const LinkClock& now);
  void expect_fibers();
  void count_steps(Goals& goals) const;

  RandomStream random_;
  LinkConfig link_;
  const unsigned channels_;
  const std::vector<unsigned> physicals_;  ///< The model's number for each of the RTL's.
  LinkPins pins_;
  std::optional<LinkModel> model_;
  LinkClock previous_;  ///< The RTL sends in the clock after the model's grant,
  LinkClock earlier_;   ///< and its fibers show that in the next.
  std::vector<unsigned> trained_;
  std::vector<std::uint32_t> programmed_;  ///< Each context generator's register.
  bool at_node_ = false;
  Cycle clocks_left_ = 0;

  std::uint64_t delivered_ = 0;
  std::uint64_t replays_ = 0;
  std::uint64_t settled_ = 0;
  std::array<std::uint64_t, 3> decoded_{};  ///< By secded::Status.
  Goals goals_;                             ///< The rarer ones.
};

}  // namespace star
