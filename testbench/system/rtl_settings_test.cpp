#include <regex>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "star_rtl_sizes.h"
#include "testbench/support/command.h"

namespace star {
namespace {

using testing::HasSubstr;
using testing::Not;

CommandResult run_with(const Words& settings, const Words& program = {}) {
  Words arguments;
  for (const std::string& setting : settings) arguments.insert(arguments.end(), {"--set", setting});
  arguments.insert(arguments.end(), program.begin(), program.end());
  return run_platform(
      "topology: {kind: binary_tree, nodes: 4}\ntraffic: {warmup: 0, duration: 20 ns}\n",
      arguments);
}

Words blocks_of(const Words& settings) {
  const CommandResult result = run_with(settings);
  Words blocks;
  for (const auto& block : result.json.at("host").at("rtl").items()) {
    blocks.push_back(block.key() + " " + block.value()["mode"].get<std::string>());
  }
  return blocks;
}

TEST(RtlSettings, GlobsMatchRoutersAndBothNamesOfALink) {
  EXPECT_EQ(blocks_of({"rtl=['router[12]', Router1]"}), (Words{"router1 swap", "router2 swap"}));
  EXPECT_EQ(blocks_of({"rtl='!(*-*)'", "shadow=router1"}),
            (Words{"router0 swap", "router1 shadow", "router2 swap"}));
  const Words link = {"node0-router1 swap", "router1-node0 swap"};
  EXPECT_EQ(blocks_of({"rtl=node0-*"}), link);
  EXPECT_EQ(blocks_of({"rtl=router1-node0"}), link);
}

TEST(RtlSettings, AGlobThatMatchesNothingIsAnError) {
  for (const std::string key : {"rtl", "shadow"}) {
    const CommandResult result = run_with({key + "=[router0, node0]"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(key + "[1]: 'node0' matches no router and no link; this "
                                            "platform has router0 to router2, and links such as"));
  }
}

TEST(RtlSettings, AGlobThatYamlTakesForSomethingElseIsAnError) {
  for (const char* setting : {"rtl=*", "rtl=[*-*]", "rtl=!(*-*)", "shadow=[!(router0)]"}) {
    const CommandResult result = run_with({setting});
    EXPECT_EQ(result.status, 2) << setting;
    EXPECT_THAT(result.err, HasSubstr("needs quotes"));
  }
}

class RtlRefusal : public testing::Test {
  void SetUp() override {
    if (kRtlVcs != 4 || kRtlBufferDepth != 32 || kRtlResendDepth != 1024) {
      GTEST_SKIP() << "this build has larger RTL";
    }
  }
};

TEST_F(RtlRefusal, NamesTheLargestSettingThatWorksAndTheBuildThatWould) {
  struct Case {
    Words settings;
    Words remedies;
    std::string too_little;  ///< Just past a remedy.
    const char* build;
  };
  for (const auto& [settings, remedies, too_little, build] : std::vector<Case>{
           {{"rtl=router0", "link.length=80 m"},
            {"router.buffer=30", "link.length=2 m"},
            "link.length=2.2 m",
            "-DSTARVP_RTL_BUFFER_DEPTH=1024"},
           {{"shadow=router0", "router.buffer=63"},
            {"router.buffer=30"},
            "router.buffer=31",
            "-DSTARVP_RTL_BUFFER_DEPTH=128"},
           {{"rtl=node0-router1", "link.length=200 m"},
            {"link.length=101.4 m"},
            "link.length=101.6 m",
            "-DSTARVP_RTL_RESEND_DEPTH=2048"},
           {{"rtl='*'", "router.vcs=9"}, {"router.vcs=4"}, "router.vcs=5", "-DSTARVP_RTL_VCS=9"}}) {
    const auto with = [&given = settings](const std::string& more) {
      Words all = given;
      all.push_back(more);
      return run_with(all);
    };
    const CommandResult refused = run_with(settings);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(build));
    for (const std::string& remedy : remedies) {
      EXPECT_THAT(refused.err,
                  HasSubstr("set " + std::regex_replace(remedy, std::regex("="), " to ")));
      EXPECT_EQ(with(remedy).status, 0) << remedy;
    }
    EXPECT_EQ(with(too_little).status, 2) << too_little;
  }
}

TEST_F(RtlRefusal, DoesNotAskForFewerVcsThanThePlatformNeeds) {
  const CommandResult result = run_with({"rtl=router0", "memory.pems=[node0]"}, {"--", "true"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("-DSTARVP_RTL_VCS=5"));
  EXPECT_THAT(result.err, Not(HasSubstr("set router.vcs")));
}

TEST_F(RtlRefusal, TakesOnlyTheDefaultContext) {
  const CommandResult result = run_with({"rtl=router0", "context.last=30"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("leave `context` out"));
  EXPECT_EQ(run_with({"rtl=router0", "context.last=22"}).status, 0);
}

}  // namespace
}  // namespace star
