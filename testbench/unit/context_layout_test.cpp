#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/unit/fabric_rig.h"

namespace star {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr ContextLayout kNarrow{{28, 4}, {8, 1}, {0, 1}, {1, 1}, {4, 1}};

TEST(ContextLayout, PutsEachFieldWhereItIsTold) {
  const Context context = ContextGenerator(kNarrow, 0xa, 1, 0b1101).build({}, false, true).context;
  EXPECT_EQ(context.bits, 0xa0000100U | 0b1110101);
  EXPECT_EQ(kNarrow.destination.of(context), 0xaU);
  EXPECT_EQ(kNarrow.program(context), 0b1101U);
}

TEST(ContextLayout, GivesTheProgramEveryBitThatIsLeft) {
  EXPECT_EQ(kNarrow.place_program((1U << 24) - 1), kNarrow.program_mask());
  EXPECT_THROW(kNarrow.place_program(1U << 24), std::invalid_argument);
  EXPECT_THROW(kDefaultLayout.place_program(1U << 9), std::invalid_argument);
}

TEST(ContextLayout, RefusesFieldsThatOverlapOrDoNotFit) {
  kNarrow.validate(16, 2);
  EXPECT_THAT([] { kNarrow.validate(17, 2); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("context.destination")));
  EXPECT_THAT([] { kNarrow.validate(16, 3); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("context.vc")));
  ContextLayout overlapping = kNarrow;
  overlapping.last = {30, 1};
  EXPECT_THAT([&] { overlapping.validate(16, 2); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("both use bit 30")));
}

TEST(ContextLayout, ChangesNoResultOfAFabric) {
  FabricConfig config = small_fabric(make_binary_tree(16), 2);
  config.router.vcs = 2;
  add_flip(config, 100, "router1-router0", 0, {0, 1});
  const TrafficRun usual(config, {0.3, 0, 1000});
  config.context = kNarrow;
  const TrafficRun narrow(config, {0.3, 0, 1000});
  EXPECT_TRUE(narrow.flawless());
  EXPECT_GT(narrow.fabric.errors().resent, 0U);
  EXPECT_EQ(narrow.fabric.traversals(), usual.fabric.traversals());
  EXPECT_EQ(narrow.traffic.latencies().mean(), usual.traffic.latencies().mean());
}

}  // namespace
}  // namespace star
