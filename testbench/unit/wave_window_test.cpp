#include <malloc.h>

#include <sstream>
#include <stdexcept>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "star/message/message.h"
#include "star/trace/field_wires.h"
#include "star/trace/save_file.h"
#include "star/trace/vcd_writer.h"
#include "star/trace/wires.h"

#include "testbench/support/vcd.h"

namespace star {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;
using testing::ThrowsMessage;

constexpr Time kNs = kNanosecond;

/// A counter of clocks, a flag in every hundredth, and a state that moves on in every thousandth.
struct Rig {
  explicit Rig(const WaveChoice& choice) : waveform(make_vcd_writer(out), choice) {
    waveform.start();
  }

  void run_to(Cycle end) {
    for (; now < end; ++now) {
      waveform.flush(now * kNs);
      count.set(now, now);
      if (now % 100 == 99) flag.pulse(now + 1);
      state.set(now, now / 1000);
    }
  }

  Vcd finish(Cycle end) {
    run_to(end);
    waveform.finish(end * kNs);
    return Vcd(out.str());
  }

  std::ostringstream out;
  Waveform waveform;
  Scope scope{waveform, "unit"};
  Scope::Wire count = scope.wire("count", 32);
  Scope::Wire flag = scope.wire("inner.flag");
  Scope::Wire state = scope.states("state", {"idle", "half way", "done"});
  Cycle now = 0;
};

TEST(WaveStates, ShowByNameAsOneWordAndElseAsNumbers) {
  const Vcd vcd = Rig({}).finish(3500);
  EXPECT_EQ(vcd.text("unit.state", 0), "idle");
  EXPECT_EQ(vcd.text("unit.state", 1000), "half_way");
  EXPECT_EQ(vcd.text("unit.state", 2999), "done");
  EXPECT_EQ(vcd.text("unit.state", 3000), "3");
}

TEST(WaveWindow, StartsWithTheValuesFromBeforeItAndEndsOnTime) {
  const Vcd vcd = Rig({{}, {1250 * kNs + 500, 1400 * kNs}}).finish(3000);
  EXPECT_EQ(vcd.begin, 1250 * kNs + 500);
  EXPECT_EQ(vcd.end, 1400 * kNs);
  EXPECT_EQ(vcd.text("unit.state", 1251), "half_way");
  EXPECT_EQ(vcd.history("unit.count").size(), 151U);
  EXPECT_THAT(vcd.rises("unit.inner.flag"), ElementsAre(1300, 1400));
}

TEST(WaveWindow, ThatBeginsAfterTheRunHoldsTheLastValues) {
  const Vcd vcd = Rig({{}, {5000 * kNs}}).finish(50);
  EXPECT_EQ(vcd.begin, 50 * kNs);
  EXPECT_EQ(vcd.number("unit.count", 50), 49U);
}

TEST(WaveTrigger, KeepsItsMarginsAndTheSignalThatFired) {
  Rig rig({{"*.count"}, {}, "*.state=done", {30 * kNs, 20 * kNs}});
  const Vcd vcd = rig.finish(5000);
  EXPECT_THAT(vcd.codes, ElementsAre(Key("unit.count"), Key("unit.state")));
  EXPECT_EQ(vcd.begin, 1970 * kNs);
  EXPECT_EQ(vcd.end, 2020 * kNs);
  for (Cycle cycle = 1970; cycle <= 2020; ++cycle)
    EXPECT_EQ(vcd.number("unit.count", cycle), cycle);
  EXPECT_EQ(vcd.text("unit.state", 1999), "half_way");
  EXPECT_EQ(rig.waveform.fired()->at, 2000 * kNs);
}

TEST(WaveTrigger, TakesARiseANumberAndATimeToStartFrom) {
  const auto fired = [](const char* trigger, Time from = 0) {
    Rig rig({{}, {from}, trigger});
    rig.finish(3000);
    return rig.waveform.fired().value().at / kNs;
  };
  EXPECT_EQ(fired("*.flag"), 100U);
  EXPECT_EQ(fired("*.flag=0"), 101U);
  EXPECT_EQ(fired("*.flag", 250 * kNs), 300U);
  EXPECT_EQ(fired("*.state"), 1000U);
  EXPECT_EQ(fired("unit.*=0x2af"), 687U);
  EXPECT_EQ(fired("starvp.unit.count[31:0]=010"), 10U);
}

TEST(WaveTrigger, ThatNeverFiresLeavesTheEndOfTheRunInBoundedMemory) {
  Rig rig({{}, {}, "*.count=0xffffffff", {100 * kNs, 0}});
  rig.run_to(1000);
  const std::size_t early = mallinfo2().uordblks;
  rig.run_to(100'000);
  EXPECT_LT(mallinfo2().uordblks, early + 20'000);
  const Vcd vcd = rig.finish(100'050);
  EXPECT_FALSE(rig.waveform.fired());
  EXPECT_EQ(vcd.begin, 99'950 * kNs);
  EXPECT_EQ(vcd.number("unit.count", 99'950), 99'950U);
}

TEST(WaveTrigger, ThatCannotFireIsRefusedWithTheReason) {
  const auto refuses = [](const char* trigger, const char* reason) {
    EXPECT_THAT(
        [&] {
          Rig({{}, {}, trigger});
        },
        ThrowsMessage<std::invalid_argument>(HasSubstr(reason)));
  };
  refuses("flag", "matches no signal; names look like unit.inner.flag");
  refuses("unit.inner", "matches no signal");
  refuses("*.state=busy", "unit.state is one of idle, half way, done");
  refuses("*.flag=2", "unit.inner.flag is a 1-bit number");
  refuses("*.count=0x100000000", "32-bit");
  refuses("*.count=", "32-bit");
}

TEST(WaveGlobs, TakeAlternativesAndTheBracketsOfAGenerateLoop) {
  std::ostringstream out;
  Waveform waveform(out, {"*.gen[12]", "@(a|b).valid", "ch[12].er"});
  EXPECT_TRUE(waveform.declare("rtl.gen[12].state_q", 2));
  EXPECT_FALSE(waveform.declare("rtl.gen[1].state_q", 2));
  EXPECT_TRUE(waveform.declare("b.valid", 1));
  EXPECT_FALSE(waveform.declare("c.valid", 1));
  EXPECT_TRUE(waveform.declare("ch2.er", 1));
}

TEST(FieldWires, SplitAMessage) {
  const Package package{{0xfeed, 1}, {0x1234U | 3U << kVcLsb | 1U << kLastBit}, kRawBytes};
  Waveform::Value bits{};
  for (unsigned bit = 0; bit < kMessageBits; ++bit) {
    bits[bit / 64] |= field(encode(package).words[bit / 40], bit % 40, 1) << (bit % 64);
  }
  std::ostringstream out;
  Waveform waveform(out, {});
  const FieldWires wires(waveform, "b.message_i", kMessageBits);
  waveform.start();
  wires.set(kNs, bits.data());
  waveform.finish(0);

  const Vcd vcd(out.str());
  EXPECT_EQ(vcd.number("b.message_i.destination", 1), 0x1234U);
  EXPECT_EQ(vcd.number("b.message_i.vc", 1), 3U);
  EXPECT_EQ(vcd.number("b.message_i.first", 1), 0U);
  EXPECT_EQ(vcd.number("b.message_i.last", 1), 1U);
  EXPECT_EQ(vcd.text("b.message_i.extension", 1), "raw_bytes");
  EXPECT_EQ(vcd.bits("b.message_i.payload", 1), "1" + std::string(48, '0') + "1111111011101101");
  EXPECT_EQ(vcd.number("b.message_i.check", 1) >> 28, encode(package).words[4] >> kDataBits);
}

TEST(SaveFile, GroupsByScopeInTheOrderOfTheGlobsBelowTheTrigger) {
  Rig rig({{"*.inner", "*.count"}, {}, "*.state"});
  rig.finish(2000);
  std::ostringstream out;
  write_save_file(rig.waveform, "/a\n@28/b.vcd", out);
  EXPECT_THAT(out.str(), Not(HasSubstr("dumpfile")));
  EXPECT_THAT(out.str(), testing::ContainsRegex("timestart. 500000\n.*\n\\*-[0-9.]+ 1000000\n"
                                                ".*unit/state} starvp.unit.state\n"
                                                ".*-unit.inner\n@28\n.*starvp.unit.inner.flag\n"
                                                ".*-unit\n.*starvp.unit.count\\[31:0]\n"));
}

TEST(SaveFile, ShortensALongLabelButNotTheNameOfItsSignal) {
  const std::string scope =
      "node1-node0.rtl.gen_group[0].i_group.gen_channel[3].i_core.i_incoming_selector.i_ladder";
  std::ostringstream vcd;
  Waveform waveform(vcd, {});
  waveform.declare(scope + ".spare_q", 1);
  waveform.start();
  waveform.finish(0);
  std::ostringstream out;
  write_save_file(waveform, "/a.vcd", out);
  EXPECT_THAT(out.str(),
              HasSubstr("-node1-node0.rtl.~.channel[3].core.incoming_selector.ladder\n"));
  EXPECT_THAT(out.str(), HasSubstr("+{spare_q} starvp." + scope + ".spare_q\n"));
}

}  // namespace
}  // namespace star
