#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "star/channel/context_generator.h"
#include "star/router/switch_bank_inline.h"

namespace star {
namespace {

/// One plane in which destination d is behind port d. Messages are named by letters.
class Switch : public testing::Test {
 protected:
  static constexpr unsigned kPorts = 70;  // More than fit in a word of request bits.
  static constexpr unsigned kCredits = 8;
  static constexpr Cycle kTimeout = 100;

  static RoutingTable make_table() {
    std::vector<Interval> intervals;
    for (NodeId node = 0; node < kPorts; ++node) intervals.push_back({node, node, node});
    return RoutingTable(intervals);
  }

  void arrive(PortId input, char name, NodeId destination, bool first, bool last, unsigned vc = 0) {
    const Payload payload{static_cast<std::uint64_t>(name), 0};
    bank.accept(input,
                ContextGenerator(kDefaultLayout, destination, vc).build(payload, first, last), now);
  }

  void packet(PortId input, const std::string& names, NodeId destination, unsigned vc = 0) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      arrive(input, names[i], destination, i == 0, i + 1 == names.size(), vc);
    }
  }

  /// Gives what left, in order.
  std::string run(Cycle clocks) {
    std::string names;
    for (; clocks != 0; --clocks) {
      flow.gates.take_opened([&](PortId output, unsigned vc) { bank.resume(output, vc); });
      bank.arbitrate(++now, [&](PortId output, const Package& package) {
        if (kDefaultLayout.first.set_in(package.context)) {
          EXPECT_EQ(output, kDefaultLayout.destination.of(package.context));
        }
        names += static_cast<char>(package.payload.low);
      });
    }
    return names;
  }

  std::uint64_t count(PortId input, Defence defence) {
    return DefenceCounts(bank.defences(input)).of(defence);
  }

  RoutingTable table = make_table();
  FlowControl flow{kPorts, 2, kCredits};
  SwitchBank bank{{{kPorts, &table}}, kTimeout, flow};
  Cycle now = 0;
};

TEST_F(Switch, OutputsWorkSideBySide) {
  packet(0, "a", 1);
  packet(1, "b", 69);
  packet(69, "c", 0);
  EXPECT_EQ(run(1).size(), 3U);
  EXPECT_FALSE(bank.busy());
}

TEST_F(Switch, InputsTakeTurnsByPacket) {
  packet(69, "xy", 2);
  packet(69, "z", 2);
  packet(0, "abc", 2);
  packet(0, "d", 2);
  EXPECT_EQ(run(7), "abcxydz");
}

TEST_F(Switch, APacketHoldsOnlyItsOwnVc) {
  packet(0, "abcd", 2, 0);
  packet(1, "XY", 2, 1);
  EXPECT_EQ(run(6), "aXbYcd");
}

TEST_F(Switch, WaitsForCreditsAndForItsChannel) {
  packet(0, "abcdefghi", 2);
  EXPECT_EQ(run(20), "abcdefgh");
  flow.gates.set_ready(2, false);
  flow.gates.update(2, 0, 1, false, now);
  EXPECT_EQ(run(5), "");
  flow.gates.set_ready(2, true);
  EXPECT_EQ(run(1), "i");
}

TEST_F(Switch, DropsOrphansAndReturnsTheirCredits) {
  arrive(0, 'x', 2, false, false);
  arrive(0, 'y', 2, false, true);
  packet(0, "a", 2);
  EXPECT_EQ(run(3), "a");
  EXPECT_EQ(count(0, Defence::kOrphan), 2U);
  EXPECT_EQ(flow.reporter.take_report(0, now).count, 3);
}

TEST_F(Switch, DropsBadDestinationsTurnsBackAndUnknownVcs) {
  packet(0, "x", 1000);
  packet(0, "y", 0);
  packet(0, "z", 2, 5);
  packet(0, "a", 2);
  EXPECT_EQ(run(4), "a");
  EXPECT_EQ(count(0, Defence::kBadDestination), 3U);
}

TEST_F(Switch, DropsAnOverrunWithoutACredit) {
  for (const char name : std::string("abcdefghiX")) packet(0, {name}, 1 + name % 2);
  EXPECT_EQ(run(20), "abcdefghi");
  EXPECT_EQ(count(0, Defence::kOverrun), 1U);
  EXPECT_EQ(flow.reporter.take_report(0, now).count, 9);
}

TEST_F(Switch, ClosesAnOpenPacketOnANewFirst) {
  arrive(0, 'a', 2, true, false);
  packet(0, "b", 3);
  packet(1, "c", 2);
  EXPECT_EQ(run(2), "a");
  EXPECT_EQ(run(1).size(), 2U);
  EXPECT_EQ(count(0, Defence::kClosedPacket), 1U);
}

TEST_F(Switch, ClosesAnOpenPacketAtTheSecondTimeoutTick) {
  arrive(0, 'a', 2, true, false);
  packet(1, "b", 2);
  EXPECT_EQ(run(150), "a");
  arrive(0, 'c', 2, false, false);
  EXPECT_EQ(run(150), "c") << "a message starts the wait afresh";
  EXPECT_EQ(run(1), "b");
  EXPECT_EQ(bank.next_timeout(now), kNever);
}

TEST_F(Switch, ClosesAnOpenPacketWhenItsInputGoesDown) {
  arrive(0, 'a', 2, true, false);
  packet(1, "b", 2);
  EXPECT_EQ(run(10), "a");
  bank.set_input_down(0, true);
  EXPECT_EQ(run(2), "b");
}

TEST_F(Switch, DiscardsWhatIsBoundForADeadOutput) {
  flow.gates.set_down(2, true);
  packet(0, "xy", 2);
  packet(0, "a", 3);
  EXPECT_EQ(run(3), "a");
  EXPECT_EQ(count(0, Defence::kDeadOutput), 2U);
}

}  // namespace
}  // namespace star
