#include <fmt/core.h>
#include <gtest/gtest.h>

#include "star/channel/context_generator.h"

#include "platform/traffic/histogram.h"
#include "testbench/unit/memory_rig.h"

namespace star::memory {
namespace {

constexpr NodeId kFarPem = 7;
constexpr NodeId kNearMemory = 3;
constexpr Cycle kWarmUp = 20'000;
constexpr unsigned kProbes = 100;

enum class Load : std::uint8_t {
  kNone,
  kOneWriter,  ///< Fills every link of the probes' path.
  kCrowd,      ///< Two writers and a reader, on both VCs, queue for the links at the root.
};

struct Figures {
  Histogram latencies;
  double busy = 0;  ///< Messages of long transfers for each clock, on the one data channel.
};

void repeat(Requester& requester, NodeId memory, const Access& access) {
  requester.start(memory, access, Bytes(access.write ? access.bytes() : 0),
                  [&requester, memory, access](auto&&...) { repeat(requester, memory, access); });
}

/// Sends single messages from the gateway over five routers, one at a time and at random moments.
/// On its own VC a probe ends at the node that takes the writes; on theirs, at that node's sibling.
Figures measure(double metres, Load load, bool own_vc) {
  Rig rig(tree(metres, 1, 2 * kVcs), {{kMemory, kNearMemory}, {kPem, kFarPem}, {kGateway}});
  System apart({{}, {kMemory}, {kGateway}}, rig.fabric, kVcs);
  System& prober = own_vc ? apart : rig.system;
  const NodeId target = own_vc ? kMemory : kFarPem;

  // Of unequal sizes, so that they do not all wait for their next grant at once.
  for (const std::uint32_t bytes : {200'000, 330'000, 530'000}) {
    if (load == Load::kNone) break;
    repeat(rig.system.requester(kGateway), kMemory, contiguous(true, 0, bytes));
    if (load != Load::kCrowd) continue;
    repeat(rig.system.requester(kPem), kMemory, contiguous(true, 0, bytes));
    repeat(rig.system.requester(kFarPem), kNearMemory, contiguous(false, 0, bytes));
  }
  rig.fabric.advance_to(kWarmUp);
  const auto moved = [&] {
    return rig.system.counts().bytes_written + rig.system.counts().bytes_read;
  };
  const std::uint64_t moved_before = moved();

  Figures figures;
  prober.requester(target).on_forwarded = [&](const Messages& packet) {
    figures.latencies.add(prober.lanes().now() - 1 - packet[0].payload.low);
    rig.fabric.stop();
  };
  RandomStream random(1, "probes");
  for (unsigned n = 0; n < kProbes; ++n) {
    rig.fabric.advance_to(rig.fabric.now() + random.below(300));
    const Package probe = ContextGenerator(kDefaultLayout, target, 0).build({rig.fabric.now(), 0});
    EXPECT_EQ(prober.requester(kGateway).forward(0, {probe}), Status::kOk);
    rig.fabric.work_until(rig.fabric.now() + 100'000);
  }
  EXPECT_EQ(figures.latencies.count(), kProbes);
  figures.busy = static_cast<double>(moved() - moved_before) / kPieceBytes * kMaxPacketMessages /
                 static_cast<double>(rig.fabric.now() - kWarmUp);
  return figures;
}

class ShortMessage : public testing::TestWithParam<double> {};

TEST_P(ShortMessage, OnItsOwnVcIsWithinAFifthOfItsIdleLatency) {
  const double metres = GetParam();
  const double idle = measure(metres, Load::kNone, true).latencies.mean();
  EXPECT_EQ(measure(metres, Load::kNone, false).latencies.mean(), idle);
  const Figures beside_one = measure(metres, Load::kOneWriter, true);
  const Figures in_crowd = measure(metres, Load::kCrowd, true);
  const Figures shared = measure(metres, Load::kCrowd, false);
  for (const Figures* figures : {&beside_one, &in_crowd, &shared}) {
    fmt::print("idle {} ns; loaded: mean {:.1f}, max {} ns, with the channel {:.3f} busy\n", idle,
               figures->latencies.mean(), figures->latencies.max(), figures->busy);
    EXPECT_GT(figures->busy, 0.98);
  }
  EXPECT_LE(beside_one.latencies.max(), 1.2 * idle);
  EXPECT_LE(in_crowd.latencies.max(), 1.2 * idle);
  EXPECT_GT(shared.latencies.mean(), 2 * idle);
}

INSTANTIATE_TEST_SUITE_P(Lengths, ShortMessage, testing::Values(kOnChip, 2.0, 80.0));

}  // namespace
}  // namespace star::memory
