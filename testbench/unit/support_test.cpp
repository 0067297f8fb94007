#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "star/support/delay_line.h"
#include "star/support/linked_queues.h"
#include "star/support/random.h"
#include "star/support/ring.h"
#include "star/support/timer_wheel.h"

namespace star {
namespace {

TEST(DelayLine, GivesItemsInOrderWhenDueWhileItWrapsAndGrows) {
  constexpr Cycle kDelay = 7;
  RandomStream random(1, "test");
  DelayLine<int> line;
  std::deque<std::pair<Cycle, int>> model;
  int count = 0;
  for (Cycle now = 0; now < 3000; ++now) {
    const unsigned most = now % 500 < 480 ? 2 + now / 20 : 1;
    for (unsigned left = random.below(most); left != 0; --left) {
      line.push(now + kDelay) = model.emplace_back(now + kDelay, ++count).second;
      ASSERT_EQ(line.last_due(), now + kDelay);
    }
    ASSERT_EQ(line.next_due(), model.empty() ? kNever : model.front().first);
    std::array<std::vector<int>, 3> due;
    for (; !model.empty() && model.front().first == now; model.pop_front()) {
      due[0].push_back(model.front().second);
    }
    line.peek(now, [&](int item) { due[1].push_back(item); });
    ASSERT_EQ(line.drain(now, [&](int item) { due[2].push_back(item); }), !due[0].empty());
    ASSERT_EQ(due[1], due[0]);
    ASSERT_EQ(due[2], due[0]);
  }
}

TEST(LinkedQueues, KeepTheirItemsApart) {
  struct Item {
    int value;
    std::uint32_t next;
  };
  RandomStream random(1, "test");
  LinkedQueues<Item> pool;
  std::array<LinkedQueues<Item>::Queue, 5> queues{};
  std::array<std::deque<int>, queues.size()> models;
  for (int value = 0; value < 5000; ++value) {
    const unsigned i = random.below(queues.size());
    if (models[i].empty() || random.chance(0.45)) {
      pool.push(queues[i]).value = models[i].emplace_back(value);
    } else {
      ASSERT_EQ(pool.front(queues[i]).value, models[i].front());
      pool.pop(queues[i]);
      models[i].pop_front();
    }
    ASSERT_EQ(queues[i].size, models[i].size());
  }
}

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
