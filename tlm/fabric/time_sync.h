#pragma once

#include <cstdint>
#include <vector>

#include "star/fabric/fabric.h"
#include "star/support/ring.h"

namespace star {

struct TimeSyncConfig {
  static constexpr double kMostDrift = 1e-3;
  static constexpr Cycle kLeastInterval = 100;

  Cycle interval = 10'000;
  Cycle duration = 100'000;
  double drift = 50e-6;  ///< Each node's oscillator is off by up to this part,
  Cycle offset = 1'000;  ///< and its clock by up to so much at first.
};

/// Sets the nodes' clocks by node 0's, with messages on channel 0.
///
/// Node n asks node (n - 1) / 2 for the time, once in each interval, and takes the answer to have
/// spent half the round trip on its way. What it is then off by comes from queues that are longer
/// one way than the other, from its drift, and from the errors of the nodes between it and node 0.
class TimeSync : public Endpoint {
 public:
  /// In nanoseconds against node 0, just before each setting of a clock but its first.
  struct Errors {
    std::uint64_t samples = 0;
    double rms = 0;
    double max = 0;
    unsigned unset_nodes = 0;  ///< That never got an answer.
  };

  /// Throws std::invalid_argument for a bad setting.
  TimeSync(const TimeSyncConfig& config, Fabric& fabric, unsigned vc);

  Errors errors() const;

  bool waiting(Lane lane, Cycle now) const override;
  bool take(Lane lane, unsigned vc, Cycle now, Package& package) override;
  bool receive(Lane lane, const Package& package, Cycle now) override;

 private:
  struct Question {
    NodeId from;
    std::uint16_t round;
    std::int64_t heard_at;
  };
  struct Clock {
    double drift = 0;
    double offset = 0;
    bool is_set = false;
    Cycle next_question = kNever;
    std::uint16_t round = 0;
    std::int64_t asked_at = 0;
    bool awaits_answer = false;
    Ring<Question> questions;

    double ahead(Cycle now) const { return offset + drift * static_cast<double>(now); }
    std::int64_t read(Cycle now) const;
  };

  void plan(NodeId node, Cycle at);

  const TimeSyncConfig config_;
  NodePorts& ports_;
  const ContextLayout layout_;
  std::vector<Clock> clocks_;  ///< By node, which is its lane on channel 0.
  Errors errors_;
  double squares_ = 0;
};

}  // namespace star
