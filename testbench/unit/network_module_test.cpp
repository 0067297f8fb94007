#include "star/nic/network_module.h"

#include <deque>

#include <gtest/gtest.h>

#include "star/fabric/fabric_module.h"
#include "star/nic/nic_module.h"

#include "testbench/unit/bare_host.h"

namespace star {
namespace {

constexpr NodeId kNodes = 4;
constexpr unsigned kPuts = 40;

FabricConfig noisy_tree() {
  FabricConfig config;
  config.topology = make_binary_tree(kNodes);
  config.link.ber = 1e-4;
  config.router.vcs = kNicVcs;
  return config;
}

/// Each sends puts of many sizes to the next.
void start_ring(std::deque<BareHost>& hosts) {
  for (NodeId node = 0; node < kNodes; ++node) {
    sc_core::sc_spawn([&host = hosts[node], node] {
      host.set_up();
      for (unsigned i = 1; i <= kPuts; ++i) {
        host.put((node + 1) % kNodes, BareHost::kLength * i * i / kPuts / kPuts);
        sc_core::wait(17 * node + i, sc_core::SC_NS);
      }
      host.await(BareHost::kCounter, 2 * kPuts);
    });
  }
}

TEST(NetworkModule, ReachesMemoryAtTheTimesOfAFabricModuleWithNicModules) {
  NetworkModule joined("joined", noisy_tree(), {}, kNodes);
  FabricModule fabric("fabric", noisy_tree(), kNodes, kNicVcs);
  std::deque<NicModule> nics;
  std::deque<BareHost> fast;
  std::deque<BareHost> plain;
  for (NodeId node = 0; node < kNodes; ++node) {
    nics.emplace_back(sc_core::sc_gen_unique_name("nic"), NicConfig{}, NicPlace{node, kNodes})
        .network.connect(fabric.ports[node]);
    plain.emplace_back(sc_core::sc_gen_unique_name("plain")).attach(nics.back());
    fast.emplace_back(sc_core::sc_gen_unique_name("fast")).attach(joined.nics[node]);
  }
  start_ring(fast);
  start_ring(plain);
  sc_core::sc_start();

  EXPECT_GT(joined.fabric().errors().uncorrectable, 0U);
  for (NodeId node = 0; node < kNodes; ++node) {
    EXPECT_TRUE(fast[(node + 1) % kNodes].holds_source_of(fast[node]));
    EXPECT_EQ(fast[node].accessed_at, plain[node].accessed_at);
  }
}

TEST(NetworkModule, AFullCommandQueueHoldsUpItsHost) {
  NicConfig config;
  config.command_slots = 2;
  NetworkModule network("network", noisy_tree(), config, 1);
  BareHost host("host");
  host.attach(network.nics[0]);
  const auto room = [&] {
    std::uint64_t slots = 0;
    host.access(tlm::TLM_READ_COMMAND, nic_register::kCommandRoom, &slots, sizeof(slots));
    return slots;
  };
  Time held = 0;
  sc_core::sc_spawn([&] {
    host.set_up();
    const Time start = sc_core::sc_time_stamp().value();
    for (const unsigned left : {1, 0}) {
      host.put(0, 8);
      EXPECT_EQ(room(), left);
    }
    EXPECT_EQ(sc_core::sc_time_stamp().value(), start);
    host.put(0, 8);
    held = sc_core::sc_time_stamp().value() - start;
    host.await(BareHost::kCounter, 6);
    EXPECT_EQ(room(), 2U);
  });
  sc_core::sc_start();
  EXPECT_NEAR(held, config.host_latency + config.command_time, kNanosecond);
  EXPECT_EQ(network.nics[0].nic().statistics().command_stalls, 1U);
}

TEST(NetworkModule, RefusesAFabricWithCuts) {
  FabricConfig config = noisy_tree();
  config.cuts = {config.topology.directions.front()};
  EXPECT_THROW(NetworkModule("network", config, {}, 0), std::invalid_argument);
}

}  // namespace
}  // namespace star
