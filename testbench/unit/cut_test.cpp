#include <vector>

#include <gtest/gtest.h>

#include "star/fabric/fabric_module.h"
#include "star/support/systemc_time.h"

#include "testbench/unit/fabric_rig.h"

namespace star {
namespace {

constexpr unsigned kNodes = 4;

/// Sends random packets from a node, and logs those that arrive.
struct Chatter : sc_core::sc_module {
  Chatter(const sc_core::sc_module_name& name, PacketPort& fabric, NodeId node, bool talks)
      : sc_module(name), random(node, "chatter") {
    port.connect(fabric);
    port.on_packet([this](const Packet& packet, const PacketDone& done) {
      log.emplace_back(current_time(), packet.bytes);
      done();
      return true;
    });
    sc_core::sc_spawn([this, node, talks] {
      for (int i = 0; talks && i < 300; ++i) {
        sc_core::wait(to_systemc(random.below(i % 50 == 0 ? 2'000'000 : 20'000)));
        port.send({(node + 1 + random.below(kNodes - 1)) % kNodes, 0, random.below(2),
                   Bytes(16 + 16 * random.below(8), i)},
                  [] {});
      }
    });
  }

  PacketPort port{"port"};
  RandomStream random;
  std::vector<std::pair<Time, Bytes>> log;
};

/// A fabric whose nodes from `first` to `last` talk.
struct Network : sc_core::sc_module {
  Network(const sc_core::sc_module_name& name, const FabricConfig& config, NodeId first,
          NodeId last)
      : sc_module(name), module("fabric", config, kNodes, 2) {
    nodes.init(kNodes, [&](const char* child, std::size_t node) {
      return new Chatter(child, module.ports[node], node, node >= first && node <= last);
    });
  }

  FabricModule module;
  sc_core::sc_vector<Chatter> nodes{"nodes"};
};

FabricConfig with_cuts(FabricConfig config, const std::vector<std::string>& names) {
  for (const std::string& name : names) config.cuts.push_back(find_direction(config, name));
  return config;
}

class Cut : public testing::TestWithParam<double> {};

TEST_P(Cut, ChangesNoArrivalWithinOneFabricOrBetweenTwo) {
  FabricConfig config = small_fabric(make_binary_tree(kNodes), GetParam());
  config.router.vcs = 2;
  config.link.ber = 4e-4;
  Network whole("whole", config, 0, 3);
  Network mended("mended", with_cuts(config, {"router1-router0", "router0-router1"}), 0, 3);
  mended.module.cuts[0].connect(mended.module.cuts[1]);
  Network left("left", with_cuts(config, {"router1-router0"}), 0, 1);
  Network right("right", with_cuts(config, {"router0-router1"}), 2, 3);
  left.module.cuts[0].connect(right.module.cuts[0]);
  sc_core::sc_start(40, sc_core::SC_US);

  EXPECT_GT(whole.module.fabric().errors().resent, 10U);
  for (NodeId node = 0; node < kNodes; ++node) {
    EXPECT_GT(whole.nodes[node].log.size(), 250U);
    EXPECT_TRUE(mended.nodes[node].log == whole.nodes[node].log) << node;
    EXPECT_TRUE((node < 2 ? left : right).nodes[node].log == whole.nodes[node].log) << node;
  }
}

INSTANTIATE_TEST_SUITE_P(Links, Cut, testing::Values(kOnChip, 2.0), [](const auto& test) {
  return test.param == kOnChip ? "OnChip" : "Fiber";
});

TEST(CutLink, RefusesASlotThatIsTooLate) {
  Fabric fabric(with_cuts(small_fabric(make_pair_topology(), 2), {"node0-node1"}));
  fabric.advance_to(100);
  EXPECT_FALSE(fabric.bring({0, {89, FiberSlot::kNoLinkWord, {}, {}}}));
  EXPECT_TRUE(fabric.bring({0, {90, FiberSlot::kNoLinkWord, {}, {}}}));
  fabric.advance_to(101);
  EXPECT_EQ(fabric.errors().uncorrectable, 1U) << "a dark fiber";
}

}  // namespace
}  // namespace star
