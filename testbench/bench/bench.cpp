// Times the shipped `starvp` on several kinds of work, and its peers in turn with it on some.

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <regex>
#include <stdexcept>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "star/topology/topology.h"

#include "testbench/bench/bare_rtl.h"
#include "testbench/support/command.h"
#include "testbench/support/scratch.h"

namespace star {
namespace {

const char* const kTree64 = STARVP_SOURCE_DIR "/yaml/tree64.yaml";
const char* const kTree8 = STARVP_SOURCE_DIR "/yaml/tree8.yaml";
const char* const kMesh = STARVP_SOURCE_DIR "/yaml/mesh8.yaml";
const char* const kPair = STARVP_SOURCE_DIR "/yaml/pair_80m.yaml";
const char* const kMemory = STARVP_SOURCE_DIR "/yaml/memory.yaml";
const char* const kLongScript =
    "transfers=[{op: read, from: node1, to: node4, stride: 64 B, count: 4096, repeat: 1000}]";
const char* const kPingPong = STARVP_BUILD_DIR "/testbench/ping_pong";
const char* const kLongList = STARVP_BUILD_DIR "/testbench/long_list";

constexpr unsigned kPingPongRounds = 50'000;

/// The paths of their programs; empty for one that is left out.
struct Peers {
  std::string booksim;
  std::string s4bxi;
};

struct Work {
  std::string name;
  Words arguments;
  std::string unit;
  std::string count_key;  ///< Where the results give the amount of work; else it is `count`.
  double count = 0;
  std::string peer{};  ///< Empty for none.
  std::function<double()> peer_rate{};
};

Work traffic(const std::string& name, const char* file, const Words& settings) {
  Work work{name, {"run", file}, "hops", "/messages/hops"};
  for (const std::string& setting : settings) {
    work.arguments.insert(work.arguments.end(), {"--set", setting});
  }
  return work;
}

double starvp_rate(const Work& work) {
  const CommandResult result = run_starvp(work.arguments);
  const nlohmann::json::json_pointer key(work.count_key);
  if (result.status != 0) throw std::runtime_error("starvp failed: " + result.err);
  return (work.count_key.empty() ? work.count : result.json.at(key).get<double>()) /
         result.cpu_seconds;
}

/// The network and traffic of tree64.yaml, on BookSim's faster router settings.
double booksim_rate(const std::string& program) {
  constexpr unsigned kNodes = 64;
  const Scratch scratch;
  std::string network;
  for (const auto& [from, to, tier, copy] : make_binary_tree(kNodes).directions) {
    const bool to_node = to.kind == BundlePort::Kind::kNode;
    if (from.kind == BundlePort::Kind::kRouter && (to_node || from.instance < to.instance)) {
      network +=
          fmt::format("router {} {} {}\n", from.instance, to_node ? "node" : "router", to.instance);
    }
  }
  const std::string settings = fmt::format(
      "topology = anynet; network_file = {}; routing_function = min; use_noc_latency = 0;\n"
      "num_vcs = 2; vc_buf_size = 8; routing_delay = 0; speculative = 1;\n"
      "vc_allocator = separable_input_first; sw_allocator = separable_input_first;\n"
      "traffic = uniform; packet_size = 1; injection_rate = 0.03; seed = 1;\n"
      "sim_type = latency; warmup_periods = 1; max_samples = 4; sample_period = 20000;\n",
      scratch.write("tree.net", network));
  const CommandResult result = run_command_line({program, scratch.write("tree.cfg", settings)});
  const std::string overall =
      result.out.substr(std::min(result.out.find("Time taken"), result.out.size()));
  const auto figure = [&](const std::string& label) {
    std::smatch match;
    if (!std::regex_search(overall, match, std::regex(label + " ([0-9.]+)"))) {
      throw std::runtime_error("BookSim did not print '" + label + "': " + result.err);
    }
    return std::stod(match.str(1));
  };
  return figure("Time taken is") * kNodes * figure("Accepted flit rate average =") *
         figure("Hops average =") / result.cpu_seconds;
}

/// `program` takes the arguments of ping_pong.c, and runs the same loop under S4BXI.
double s4bxi_rate(const std::string& program, const std::string& mode) {
  // It simulates every poll, which is many times as slow.
  const unsigned rounds = mode == "poll" ? kPingPongRounds / 10 : kPingPongRounds;
  const CommandResult result = run_command_line({program, std::to_string(rounds), mode});
  if (result.status != 0) throw std::runtime_error("S4BXI failed: " + result.err);
  return 2 * rounds / result.cpu_seconds;
}

std::vector<Work> all_work(const Peers& peers) {
  Work tree = traffic("64 leaves, on chip, load 0.03", kTree64, {});
  if (!peers.booksim.empty()) tree.peer = "BookSim 2";
  tree.peer_rate = [&peers] { return booksim_rate(peers.booksim); };
  const auto cosim = [](const std::string& block, Cycle cycles) {
    return Work{"cosim " + block,
                {"cosim", block, "--cycles", std::to_string(cycles)},
                "clocks",
                "/blocks/" + block + "/compared",
                0,
                "the RTL alone",
                [=] { return bare_rtl_rate(block, cycles); }};
  };
  const auto rtl = [](const std::string& setting, const std::string& duration) {
    Work work = traffic("8 leaves with " + setting, kTree8,
                        {setting, "traffic={warmup: 0, duration: " + duration + "}"});
    work.unit = "ns";
    work.count_key = "/simulated_ns";
    return work;
  };
  const auto ping_pong = [&peers](const std::string& mode) {
    return Work{"8-byte ping-pong, " + mode + "ing",
                {"run", kTree8, "-n", "2", "--", kPingPong, std::to_string(kPingPongRounds), mode},
                "puts",
                "",
                2 * kPingPongRounds,
                peers.s4bxi.empty() ? "" : "S4BXI",
                [&peers, mode] { return s4bxi_rate(peers.s4bxi, mode); }};
  };
  return {
      tree,
      traffic("the same, overloaded", kTree64, {"traffic.load=1", "traffic.duration=500us"}),
      traffic("the same, nearly idle for 100 s", kTree64,
              {"traffic.load=1e-7", "traffic.duration=100s"}),
      traffic("4,096 leaves, on chip", kTree64,
              {"topology.nodes=4096", "traffic.load=0.0005", "traffic.duration=400us"}),
      traffic("the same, overloaded", kTree64,
              {"topology.nodes=4096", "traffic.load=1", "traffic.duration=100us"}),
      traffic("8 leaves, 16 fibers, load 0.1", kTree8, {"traffic.duration=400us"}),
      traffic("the same, bit error rate 1e-9", kTree8, {"traffic.duration=400us", "link.ber=1e-9"}),
      traffic("the same, bit error rate 1e-5", kTree8, {"link.ber=1e-5"}),
      traffic("8 x 8 mesh, load 0.3", kMesh, {"traffic.load=0.3", "traffic.duration=200us"}),
      traffic("8 x 8 torus, load 0.3", kMesh,
              {"topology.kind=torus", "traffic.load=0.3", "traffic.duration=200us"}),
      traffic("1,056-node dragonfly, UGAL", kMesh,
              {"topology={kind: dragonfly, p: 4, a: 8, h: 4}", "routing=ugal", "router.vcs=auto",
               "traffic.load=0.3", "traffic.duration=5us"}),
      ping_pong("block"),
      ping_pong("poll"),
      {"strided reads of a memory node",
       {"run", kMemory, "--set", kLongScript},
       "hops",
       "/messages/hops"},
      rtl("rtl=[]", "400 us"),
      rtl("rtl=router0", "50 us"),
      rtl("shadow=router0", "50 us"),
      rtl("rtl=node0-router3", "20 us"),
      rtl("shadow=node0-router3", "20 us"),
      rtl("rtl='!(*-*)'", "20 us"),
      rtl("rtl='*'", "2 us"),
      rtl("shadow='*'", "2 us"),
      cosim("secded", 10'000'000),
      cosim("switch", 100'000),
      cosim("channel", 400'000),
      cosim("bundle", 40'000)};
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

void print_row(const std::string& name, double rate, const std::string& unit) {
  fmt::print("{:<36}{:>12.0f} {} per CPU second\n", name, rate, unit);
  std::fflush(stdout);
}

/// The CPU time of a message on a clean 16-channel fiber link, over that on an on-chip one.
void compare_media(const char* load, const char* duration, unsigned repeats) {
  const std::array media = {"medium: on_chip", "length: 2 m", "length: 80 m"};
  std::array<std::vector<double>, media.size()> rates;
  for (unsigned run = 0; run < repeats * media.size(); ++run) {
    Work work = traffic("", kPair,
                        {fmt::format("link={{{}}}", media.at(run % media.size())), "faults=[]",
                         fmt::format("traffic={{load: {}, duration: {}}}", load, duration)});
    work.count_key = "/messages/delivered";
    rates.at(run % media.size()).push_back(starvp_rate(work));
  }
  print_row(fmt::format("one on-chip link, load {}", load), median(rates[0]), "messages");
  for (std::size_t i = 1; i < media.size(); ++i) {
    fmt::print("  {:<34}{:>12.2f} times the CPU time\n", media[i],
               median(rates[0]) / median(rates[i]));
  }
}

/// What a put and its match add to the CPU time of a run that only fills the list.
void compare_list_lengths(unsigned repeats) {
  constexpr unsigned kPuts = 200'000;
  const std::array lengths = {1U, 1'000U, 10'000U, 100'000U};
  const auto seconds = [](unsigned entries, unsigned puts) {
    const Words run = {
        "run", kTree8, "-n", "2", "--", kLongList, std::to_string(entries), std::to_string(puts)};
    return 1 / starvp_rate({"", run, "runs", "", 1});
  };
  std::array<std::vector<double>, lengths.size()> rates;
  for (unsigned run = 0; run < repeats * lengths.size(); ++run) {
    const std::size_t i = run % lengths.size();
    rates[i].push_back(kPuts / (seconds(lengths[i], kPuts) - seconds(lengths[i], 0)));
  }
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    print_row(fmt::format("matching in a list of {}", lengths[i]), median(rates[i]), "puts");
  }
}

void run_benchmark(const Peers& peers, const std::string& only, unsigned repeats) {
  if (only.empty()) {
    compare_media("1", "1 ms", repeats);
    compare_media("0.1", "5 ms", repeats);
  }
  if (std::string("matching in a list").find(only) != std::string::npos) {
    compare_list_lengths(repeats);
  }
  for (const Work& work : all_work(peers)) {
    if (work.name.find(only) == std::string::npos) continue;
    const bool with_peer = !work.peer.empty();
    std::vector<double> ours;
    std::vector<double> theirs;
    for (unsigned i = 0; i < repeats; ++i) {
      ours.push_back(starvp_rate(work));
      if (with_peer) theirs.push_back(work.peer_rate());
    }
    print_row(work.name, median(ours), work.unit);
    if (!with_peer) continue;
    print_row("  " + work.peer + ", in turn with it", median(theirs), work.unit);
    fmt::print("{:<36}{:>12.2f} times\n", "  ratio", median(ours) / median(theirs));
  }
}

}  // namespace
}  // namespace star

int main(int argc, char** argv) {
  try {
    CLI::App app("Measures how fast starvp simulates");
    star::Peers peers;
    std::string only;
    unsigned repeats = 3;
    const auto add_peer = [&](const char* option, std::string& path, const char* help) {
      app.add_option(option, path, help)
          ->transform([](const std::string& given) { return std::filesystem::absolute(given); })
          ->check(CLI::ExistingFile);
    };
    add_peer("--booksim", peers.booksim, "BookSim 2's program");
    add_peer("--s4bxi", peers.s4bxi,
             "A program that runs `ping_pong ROUNDS block|poll` under S4BXI");
    app.add_option("--only", only, "Leave out the work whose name lacks this text");
    app.add_option("--repeats", repeats, "Runs to take the median of")->check(CLI::Range(1, 99));
    CLI11_PARSE(app, argc, argv);
    star::run_benchmark(peers, only, repeats);
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputc('\n', stderr);
    return 1;
  }
}
