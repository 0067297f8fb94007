// Programs and RTL on links of other kinds than STAR's alone.

#include <string>
#include <utility>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "testbench/support/command.h"

namespace star {
namespace {

const char* const kTree = "topology: {kind: binary_tree, nodes: 4}\n";

TEST(LinkProfileRuns, AProgramLosesNothingOnAnyProfileWithOrWithoutErrors) {
  for (const char* profile : {"bxi", "seastar"}) {
    for (const double ber : {0.0, 1e-5}) {
      const CommandResult result =
          run_platform(fmt::format("{}link: {{profile: {}, ber: {}}}", kTree, profile, ber),
                       {"--", STARVP_BUILD_DIR "/testbench/portals_cases",
                        "bytes_events_and_atomics_come_exactly_once"});
      ASSERT_EQ(result.status, 0) << profile << ber << result.err;
      EXPECT_EQ(result.json["messages"]["delivered"], result.json["messages"]["sent"]);
      EXPECT_EQ(result.json["errors"]["resent"] > 0, ber > 0);
      EXPECT_EQ(result.json["nic"]["retransmits"], 0);
    }
  }
}

TEST(LinkProfileRuns, TheExamplesDoAsTheySay) {
  const CommandResult bxi = run_starvp({"run", STARVP_SOURCE_DIR "/yaml/bxi.yaml"});
  ASSERT_EQ(bxi.status, 0) << bxi.err;
  ASSERT_EQ(bxi.json["recoveries"].size(), 1U);
  EXPECT_EQ(bxi.json["recoveries"][0]["action"], "drop_lanes");
  EXPECT_EQ(bxi.json["recoveries"][0]["cause"], "loss_of_signal");
  EXPECT_EQ(bxi.json["recoveries"][0]["lanes"], 3);

  const CommandResult seastar = run_starvp({"run", STARVP_SOURCE_DIR "/yaml/seastar.yaml"});
  ASSERT_EQ(seastar.status, 0) << seastar.err;
  EXPECT_GT(seastar.json["errors"]["resent"], 0);
  EXPECT_EQ(seastar.json["errors"]["corrected"], 0);
}

// The last platform has a router in RTL between an on-chip link and a serial one.
TEST(LinkProfileRuns, RtlTakesTheSettingsOfItsOwnLinks) {
  const std::string common =
      std::string(kTree) +
      "router: {buffer: 20}\ntraffic: {load: 0.3, warmup: 0, duration: 1 us}\n"
      "link:\n  data_channels: 1\n  ber: 2e-4\n  tiers:\n"
      "    node: {medium: on_chip}\n";
  for (const auto& [tier, places] :
       {std::pair("{length: 3 m, router_latency: 6 ns}",
                  "[router1, node0-router1, router0-router1]"),
        std::pair("{profile: bxi, ber: 1e-5}", "[router1, node0-router1]")}) {
    const std::string platform = common + "    router: " + tier + "\n";
    const CommandResult model = run_platform(platform);
    ASSERT_EQ(model.status, 0) << model.err;
    ASSERT_FALSE(model.json["recoveries"].empty());
    for (const char* key : {"rtl: ", "shadow: "}) {
      const CommandResult mixed = run_platform(platform + key + places);
      ASSERT_EQ(mixed.status, 0) << mixed.err;
      for (const char* part : {"messages", "latency_ns", "errors", "recoveries"}) {
        EXPECT_EQ(mixed.json.at(part), model.json.at(part)) << tier << key << part;
      }
    }
  }
}

}  // namespace
}  // namespace star
