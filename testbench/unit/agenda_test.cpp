#include "star/nic/agenda.h"

#include <array>
#include <random>
#include <set>
#include <tuple>

#include <gtest/gtest.h>

namespace star {
namespace {

/// An agenda whose actions add more, and an ordered set of what it should hold.
class AgendaOrder : public testing::TestWithParam<Time> {
 protected:
  using Key = std::tuple<Time, bool, unsigned>;  ///< Due, is an alarm, serial.

  void act() {
    const Time due = agenda.now() + random() % GetParam();
    const unsigned which = random() % alarms.size();
    const unsigned what = random() % 4;
    const Key key{due, what == 0, ++given};
    const auto action = [this, key] {
      ASSERT_EQ(key, *expected.begin());
      ASSERT_EQ(agenda.now(), std::get<0>(key));
      expected.erase(expected.begin());
      for (unsigned more = random() % 4; more != 0 && given < 50'000; --more) act();
    };
    if (what <= 1) expected.erase(std::exchange(alarm_keys[which], what == 0 ? key : Key()));
    if (what == 1) return agenda.cancel(alarms[which]);
    expected.insert(key);
    what == 0 ? agenda.set(alarms[which], due, action) : agenda.at(due, action);
  }

  Agenda agenda;
  std::array<Agenda::Alarm, 200> alarms;
  std::array<Key, 200> alarm_keys;
  std::set<Key> expected;
  std::mt19937_64 random{1};
  unsigned given = 0;
};

TEST_P(AgendaOrder, IsByTimeThenAlarmsLastThenAsGiven) {
  while (given < 5000) act();
  while (!expected.empty() && !HasFailure()) {
    ASSERT_EQ(agenda.next_due(), std::get<0>(*expected.begin()));
    agenda.run_until(agenda.next_due());
  }
  EXPECT_EQ(agenda.next_due(), kNever);
  EXPECT_GT(given, 10'000U);
}

INSTANTIATE_TEST_SUITE_P(OverSpans, AgendaOrder, testing::Values(1, 5, 3000, 1'000'000));

}  // namespace
}  // namespace star
