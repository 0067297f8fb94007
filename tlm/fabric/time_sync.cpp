#include "star/fabric/time_sync.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "star/fabric/control_message.h"
#include "star/support/random.h"
#include "star/support/require.h"

namespace star {
namespace {

NodeId parent_of(NodeId node) { return (node - 1) / 2; }

}  // namespace

/// A counter of whole ticks.
std::int64_t TimeSync::Clock::read(Cycle now) const {
  return static_cast<std::int64_t>(now) + std::llround(std::floor(ahead(now)));
}

TimeSync::TimeSync(const TimeSyncConfig& config, Fabric& fabric, unsigned vc)
    : config_(config),
      ports_(fabric.nodes()),
      layout_(fabric.config().context),
      clocks_(fabric.config().topology.nodes) {
  require_range("time_sync.interval", config.interval, TimeSyncConfig::kLeastInterval,
                kLatestTime / kClockPeriod);
  require_range("time_sync.drift", config.drift, 0.0, TimeSyncConfig::kMostDrift);
  ports_.attach(*this, vc, 1);
  const unsigned levels = 32 - __builtin_clz(clocks_.size());
  for (NodeId node = 0; node < clocks_.size(); ++node) {
    RandomStream random(fabric.config().seed, fmt::format("node{}.clock", node));
    clocks_[node].drift = config.drift * (2 * random.unit() - 1);
    clocks_[node].offset = static_cast<double>(config.offset) * (2 * random.unit() - 1);
    // Each level asks after the one above it has been set.
    if (node != 0) plan(node, config.interval * (30 - __builtin_clz(node + 1)) / levels);
  }
  clocks_.front().is_set = true;
}

void TimeSync::plan(NodeId node, Cycle at) {
  clocks_[node].next_question = at < config_.duration ? at : kNever;
  ports_.wake(node, clocks_[node].next_question);
}

TimeSync::Errors TimeSync::errors() const {
  Errors errors = errors_;
  if (errors.samples != 0) errors.rms = std::sqrt(squares_ / static_cast<double>(errors.samples));
  for (const Clock& clock : clocks_) errors.unset_nodes += clock.is_set ? 0 : 1;
  return errors;
}

bool TimeSync::waiting(Lane lane, Cycle now) const {
  return lane < clocks_.size() &&
         (clocks_[lane].next_question <= now || !clocks_[lane].questions.empty());
}

/// An answer holds the sum of the two times at which its question came and at which it left.
bool TimeSync::take(Lane lane, unsigned vc, Cycle now, Package& package) {
  if (!waiting(lane, now)) return false;
  Clock& clock = clocks_[lane];
  if (!clock.questions.empty()) {
    const Question question = clock.questions.front();
    clock.questions.pop();
    const auto sum = static_cast<std::uint64_t>(question.heard_at + clock.read(now));
    package = ControlMessage{lane, sum, question.round}.seal(layout_, question.from, vc);
    return true;
  }
  clock.asked_at = clock.read(now);
  clock.awaits_answer = true;
  package = ControlMessage{lane, 0, ++clock.round}.seal(layout_, parent_of(lane), vc);
  plan(lane, now + config_.interval);
  return true;
}

bool TimeSync::receive(Lane lane, const Package& package, Cycle now) {
  const auto message = ControlMessage::open(layout_, package, ports_.node(lane));
  if (!message || lane >= clocks_.size()) return true;
  Clock& clock = clocks_[lane];
  if (message->source > lane) {
    if (!clock.is_set) return true;
    clock.questions.push() = {message->source, message->tag, clock.read(now)};
    ports_.wake(lane, now + 1);
    return true;
  }
  if (message->tag != clock.round || !std::exchange(clock.awaits_answer, false)) return true;
  if (std::exchange(clock.is_set, true)) {
    const double error = std::abs(clock.ahead(now) - clocks_.front().ahead(now));
    ++errors_.samples;
    errors_.max = std::max(errors_.max, error);
    squares_ += error * error;
  }
  const std::int64_t twice =
      static_cast<std::int64_t>(message->value) - clock.asked_at - clock.read(now);
  clock.offset += static_cast<double>(twice) / 2;
  return true;
}

}  // namespace star
