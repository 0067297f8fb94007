#include <map>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "platform/config/platform_config.h"
#include "platform/traffic/destinations.h"
#include "testbench/support/scratch.h"

namespace star {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class FabricFile : public testing::Test {
 protected:
  PlatformConfig load(const std::string& text, bool with_program = false) const {
    return load_platform(scratch.write("p.yaml", text), {}, with_program);
  }

  std::string error_of(const std::string& text, bool with_program = false) const {
    try {
      load(text, with_program);
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
    return "no error";
  }

  /// Each packet's fields, in a row.
  std::vector<std::uint64_t> read_trace(const std::string& csv) const {
    scratch.write("t.csv", csv);
    std::vector<std::uint64_t> fields;
    const PlatformConfig platform = load(traced);
    for (const auto& [at, from, to, channel, length] : platform.traffic->jobs.at(0).script) {
      fields.insert(fields.end(), {at, from, to, channel, length});
    }
    return fields;
  }

  /// Of each node's first packet.
  std::vector<int> partners(const std::string& topology, const std::string& traffic) const {
    const PlatformConfig platform =
        load("topology: {kind: " + topology + "}\ntraffic: {pattern: " + traffic + "}");
    const Destinations destinations(platform.traffic->jobs.at(0), platform.fabric.topology);
    RandomStream random(1, "test");
    std::vector<int> nodes;
    for (unsigned place = 0; place < destinations.size(); ++place) {
      nodes.push_back(
          destinations.sends(place) ? static_cast<int>(destinations.draw(place, 0, random)) : -1);
    }
    return nodes;
  }

  const Scratch scratch;
  const std::string ring = "topology: {kind: ring, nodes: 4}\n";
  const std::string traced = ring + "traffic: {trace: t.csv}";
};

TEST_F(FabricFile, PatternsSendWhereTheirDefinitionsSay) {
  EXPECT_THAT(partners("mesh, dims: [3, 3]", "transpose"),
              ElementsAre(-1, 3, 6, 1, -1, 7, 2, 5, -1));
  EXPECT_THAT(partners("ring, nodes: 5", "bit_complement"), ElementsAre(4, 3, -1, 1, 0));
  EXPECT_THAT(partners("mesh, dims: [3, 2]", "neighbour"), ElementsAre(4, 5, 3, 1, 2, 0));
  EXPECT_THAT(partners("ring, nodes: 8", "tornado"), ElementsAre(3, 4, 5, 6, 7, 0, 1, 2));
  EXPECT_THAT(partners("ring, nodes: 8", "bisection, nodes: [7, 1-3]"), ElementsAre(2, 3, 7, 1));
  EXPECT_THAT(partners("ring, nodes: 8", "incast, nodes: 1..2, target: node6"),
              ElementsAre(6, 6, -1));
}

TEST_F(FabricFile, RandomPatternsReachWhomTheyShouldAsOftenAsTheyShould) {
  const auto tally = [&](const std::string& pattern) {
    const PlatformConfig platform =
        load("topology: {kind: dragonfly, p: 1, a: 2, h: 1}\ntraffic: {pattern: " + pattern + "}");
    const Destinations destinations(platform.traffic->jobs.at(0), platform.fabric.topology);
    RandomStream random(1, "test");
    std::vector<int> counts(6);
    for (unsigned i = 0; i < 10'000; ++i) ++counts.at(destinations.draw(5, i, random));
    return counts;
  };
  const auto about = [](int count) {
    return testing::AllOf(testing::Gt(count - 200), testing::Lt(count + 200));
  };
  EXPECT_THAT(tally("all_to_all"), ElementsAre(2000, 2000, 2000, 2000, 2000, 0));
  EXPECT_THAT(tally("next_group"), ElementsAre(about(5000), about(5000), 0, 0, 0, 0));
  EXPECT_THAT(tally("hotspot, target: 1, hot_share: 50%"),
              ElementsAre(about(1000), about(6000), about(1000), about(1000), about(1000), 0));
}

TEST_F(FabricFile, ATraceReadsTheSameHoweverItWasSaved) {
  for (const char* csv :
       {"at_ns,from,to,length,channel\n5,node0,node1,1,0\n1000,node3,node2,7,2\n",
        "\xef\xbb\xbf\"At_ns\";\"From\";\"To\";\"Length\";\"Channel\"\r\n5;0;1;;\r\n;;;;\r\n1E+03;"
        "3;2;7;2",
        "sep=,\nat_ns,from,to,length,channel,\n5,0,1,1,0,\n1000,3,2,7,2,\n",
        "# a comment\nchannel\tto\tfrom\tat_ns\tlength\t\n\n0\tNode1\tnode0\t5.0\n 2 "
        "\t2\t3\t1000\t7\t\n"}) {
    EXPECT_THAT(read_trace(csv), ElementsAre(5, 0, 1, 0, 1, 1000, 3, 2, 2, 7)) << csv;
  }
}

TEST_F(FabricFile, AMistakeInATraceGivesItsLineAndColumn) {
  for (const auto& [csv, expected] : std::map<std::string, std::string>{
           {"5,0,1", "t.csv:1: found '5'; expected the names of the columns"},
           {"at_ns,from,to\n#N/A,0,1", "t.csv:2: at_ns: expected a whole number"},
           {"at_ns;from;to\n2.000;0;1", "could part thousands"},
           {"at_ns,from", "t.csv:1: expected a column to"},
           {"at_ns,from,to", "found none"},
           {"at_ns,from,to\n1,0,1\n2,0,4", "t.csv:3: to: expected node0 to node3, found '4'"},
           {"at_ns,from,to\n1.5,0,1", "t.csv:2: at_ns: expected a whole number"},
           {"at_ns,from,to\n1,000,0,1", "t.csv:2: expected 3 cells, found 4"},
           {"at_ns,from,to\n1,2,2", "another node than the one that sends"},
           {std::string("a\0t\0", 4), "save it as CSV UTF-8"}}) {
    scratch.write("t.csv", csv);
    EXPECT_THAT(error_of(traced), HasSubstr(expected));
  }
  EXPECT_THAT(error_of(ring + "traffic: {trace: none.csv}"), HasSubstr("none.csv: cannot read it"));
}

TEST_F(FabricFile, VcsAreDealtToTheirUsersAndClasses) {
  const PlatformConfig platform =
      load(ring +
               "congestion: true\nrouter: {vcs: 12}\nclasses: [{name: a}, {name: b}, {name: c}]\n"
               "nic: {class: b}\ntraffic: {jobs: [{class: a}, {class: b}, {class: A}]}",
           /*with_program=*/true);
  std::vector<std::uint32_t> masks;
  for (const ServiceClass& each : platform.fabric.router.classes) masks.push_back(each.vcs);
  EXPECT_THAT(masks, ElementsAre(0b010011, 0b000100, 0b101000));
  EXPECT_EQ(platform.traffic->jobs.at(2).vcs, 0b101000U);
  EXPECT_EQ(platform.fabric.routing.ordered_vcs, 0b100U);
  EXPECT_EQ(platform.needed_vcs, 10U);
  EXPECT_THAT(platform.notes, ElementsAre(HasSubstr("classes[2]: nothing is of this class")));
}

TEST_F(FabricFile, TablesTakeThePlaceOfARoutersOwn) {
  const PlatformConfig platform =
      load(ring + "routing: {tables: {router0: {node0: node0, 1..2: Router3, default: router1}}}");
  const RoutingTable& table = platform.fabric.topology.routers.at(0).table;
  EXPECT_THAT((std::vector{table.lookup(0), table.lookup(1), table.lookup(2), table.lookup(3)}),
              ElementsAre(0, 1, 1, 2));
  EXPECT_FALSE(platform.routing_is_safe);
}

TEST_F(FabricFile, AFaultCanNameTheSecondOfTwoLinks) {
  const PlatformConfig platform = load(
      "topology: {kind: graph, links: [node0-router0, node1-router1, router0-router1, "
      "router1-router0]}\n"
      "faults: [{at: 0, from: router0, to: router1_2, kind: cut}]");
  EXPECT_EQ(platform.fabric.faults.at(0).direction.value().from.port, 2U);
}

TEST_F(FabricFile, AMistakeNamesItsCause) {
  const std::string graph = "topology: {kind: graph, links: [node0-router0, ";
  for (const auto& [text, expected] : std::map<std::string, std::string>{
           {"topology: {kind: mesh, nodes: 8}",
            "topology.nodes: unknown key; expected one of kind, dims, p"},
           {"topology: {kind: mesh, dims: [300, 300]}", "make 90000 nodes or more"},
           {"topology: {kind: torus, dims: [4, 1]}",
            "topology.dims[1]: expected a whole number from 2"},
           {"topology: {kind: all_connected, nodes: 4000}", "router ports or more"},
           {"topology: {kind: fat_tree, arity: 2, levels: 16, uplinks: 60}",
            "router ports or more"},
           {"topology: {kind: fat_tree, uplinks: [2]}", "expected one number, or 2"},
           {"topology: {kind: dragonfly, groups: 10}", "from 2 to 9"},
           {"topology: {kind: ring, nodes: 9, p: 2}", "parts 9 nodes evenly"},
           {graph + "node1-router1]}", "no path leads from node0 to router1"},
           {graph + "node2-router0]}", "node1 has no link"},
           {graph + "node0-router0]}", "links[1]: node0 has a link already"},
           {graph + "node1-switch0]}", "a node or a router"},
           {ring + "routing: ugal",
            "expected routing that a ring has (minimal, up_down, shortest or table)"},
           {ring + "routing: table", "expected the key 'tables'"},
           {ring + "routing: {tables: {router0: {default: router2}}}",
            "node0 or router1 or router3"},
           {ring + "router: {vcs: 3}", "auto or a multiple of 2"},
           {ring + "router: {weights: [1, 2]}", "a weight for each of 1 VCs"},
           {ring + "traffic: {class: gold}", "expected default, found 'gold'"},
           {ring + "classes: [{name: a, min_bandwidth: 60%}, {name: b, min_bandwidth: 0.5}]",
            "over 100%"},
           {ring + "traffic: {pattern: transpose, nodes: 0-2}", "a square number of nodes"},
           {ring + "traffic: {target: node1}", "only the patterns hotspot and incast"},
           {ring + "traffic: {nodes: [0-2, 2]}", "node2 is listed twice"},
           {ring + "traffic: {load: 0.1, jobs: [{}]}", "a key of each job"},
           {ring + "traffic: {load: 0.1, messages: []}", "sends nothing else"},
           {"topology: {kind: mesh}\nrtl: router0", "set routing.delay to never"},
       }) {
    EXPECT_THAT(error_of(text), HasSubstr(expected)) << text;
  }
  EXPECT_THAT(
      error_of("topology: {kind: torus}\nrouting: adaptive\ncongestion: true\ntime_sync:\ntraffic:",
               true),
      HasSubstr("needs 20 VCs, and a router has at most 16"));
}

}  // namespace
}  // namespace star
