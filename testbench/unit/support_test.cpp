#include <algorithm>
#include <deque>
#include <map>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "star/support/random.h"
#include "star/support/ring.h"
#include "star/support/timer_wheel.h"

namespace star {
namespace {

RC_GTEST_PROP(Ring, BehavesAsAQueue, (const std::vector<int>& values)) {
  Ring<int> ring;
  std::deque<int> queue;
  for (const int value : values) {
    if (value % 3 == 0 && !queue.empty()) {
      RC_ASSERT(ring.front() == queue.front());
      ring.pop();
      queue.pop_front();
    } else {
      ring.push() = value;
      queue.push_back(value);
    }
    RC_ASSERT(ring.size() == queue.size());
  }
}

RC_GTEST_PROP(TimerWheel, FiresEachTimerAtItsClock, ()) {
  RandomStream random(*rc::gen::arbitrary<std::uint64_t>(), "timers");
  TimerWheel wheel;
  std::multimap<Cycle, std::uint32_t> armed;
  Cycle now = 0;
  for (std::uint32_t id = 0; id < 300; ++id) {
    // On both sides of the wheel's reach.
    const Cycle due = now + 1 + (random.chance(0.3) ? 1020 + random.below(8) : random.below(3000));
    wheel.arm(due, id);
    armed.emplace(due, id);
    while (!armed.empty() && random.chance(0.45)) {
      now = armed.begin()->first;
      RC_ASSERT(wheel.next_due() == now);
      std::vector<std::uint32_t> fired;
      wheel.fire(now, [&](std::uint32_t timer) { fired.push_back(timer); });
      std::sort(fired.begin(), fired.end());
      for (const std::uint32_t timer : fired) {
        RC_ASSERT(armed.extract(armed.begin()).mapped() == timer);
      }
      RC_ASSERT(armed.count(now) == 0U);
    }
  }
}

TEST(RandomStream, DependsOnSeedAndNameAlone) {
  EXPECT_EQ(RandomStream(1, "a").bits(), RandomStream(1, "a").bits());
  EXPECT_NE(RandomStream(1, "a").bits(), RandomStream(1, "b").bits());
  EXPECT_NE(RandomStream(1, "a").bits(), RandomStream(1 + (1ULL << 32), "a").bits());
}

TEST(GapDistribution, HasTheMeanOfItsTrials) {
  RandomStream random(1, "gaps");
  EXPECT_EQ(GapDistribution(0)(random), GapDistribution::kEndless);
  EXPECT_EQ(GapDistribution(1e-300)(random), GapDistribution::kEndless);
  EXPECT_EQ(GapDistribution(1)(random), 0U);
  for (const double chance : {0.5, 1e-3, 1e-12}) {
    double trials = 0;
    for (int i = 0; i < 40'000; ++i) {
      trials += 1 + static_cast<double>(GapDistribution(chance)(random));
    }
    EXPECT_NEAR(trials / 40'000 * chance, 1, 0.02);
  }
}

}  // namespace
}  // namespace star
