#include "star/router/class_arbiter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace star {
namespace {

/// As many as the latest clock leaves room for.
constexpr std::int64_t kParts = 1024;

/// How far back a class may make up for what it did not send, in times of a message.
constexpr std::int64_t kMemory = 16;

std::int64_t in_parts(Cycle now) { return static_cast<std::int64_t>(now) * kParts; }

}  // namespace

ClassArbiter::ClassArbiter(const std::vector<ServiceClass>& classes,
                           std::vector<float> message_clocks, unsigned endpoint_vcs)
    : message_clocks_(std::move(message_clocks)), states_(message_clocks_.size() * classes.size()) {
  for (const ServiceClass& own : classes) {
    for (unsigned vc = 0; vc < kMaxVcs; ++vc) {
      if (field(own.vcs, vc % endpoint_vcs, 1) != 0) class_of_[vc] = rules_.size();
    }
    const auto first = std::find_if(classes.begin(), classes.end(), [&](const ServiceClass& other) {
      return other.priority == own.priority;
    });
    rules_.push_back({own, static_cast<unsigned>(first - classes.begin())});
  }
}

std::optional<std::uint32_t> ClassArbiter::rank(std::size_t output, unsigned vc, Cycle now) {
  const unsigned index = class_of_[vc];
  const Rule& rule = rules_[index];
  const State* states = &states_[output * rules_.size()];
  const State& own = states[index];
  if (own.allowed_from > in_parts(now)) {
    next_allowed_ = std::min<Cycle>(next_allowed_, (own.allowed_from + kParts - 1) / kParts);
    return std::nullopt;
  }
  const bool owed = rule.settings.least_share != 0 && own.owed_from <= in_parts(now);
  return (owed ? 0U : 1U) << 12 | (kMaxPriority - rule.settings.priority) << 8 |
         (index - states[rule.first_of_priority].turn) % kMaxVcs << 4 |
         (vc - own.next_vc) % kMaxVcs;
}

/// Every message counts towards the least share, so a class gets that or its weight's, not both.
void ClassArbiter::charge(std::size_t output, unsigned vc, Cycle now) {
  const unsigned index = class_of_[vc];
  const Rule& rule = rules_[index];
  State& own = states_[output * rules_.size() + index];
  const std::int64_t time = in_parts(now);
  const bool owed = rule.settings.least_share != 0 && own.owed_from <= time;
  const auto gap = [&](double share) {
    return std::llround(message_clocks_[output] / share * kParts);
  };
  const std::int64_t memory = kMemory * gap(1);
  if (const double least = rule.settings.least_share; least != 0) {
    own.owed_from = std::clamp(own.owed_from, time - memory, time + memory) + gap(least);
  }
  if (const double most = rule.settings.most_share; most != 1) {
    own.allowed_from = std::max(own.allowed_from, time - memory) + gap(most);
  }
  own.next_vc = vc + 1;
  if (owed) return;

  State& level = states_[output * rules_.size() + rule.first_of_priority];
  level.used = (level.turn == index ? level.used : 0) + 1;
  level.turn = index;
  if (level.used < rule.settings.weight) return;
  level.turn = index + 1;
  level.used = 0;
}

}  // namespace star
