#include "platform/config/settings.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "star/channel/credit_gates.h"

#include "platform/config/faults.h"
#include "platform/config/memory_settings.h"
#include "platform/transfers/ample_timeout.h"

namespace star {
namespace {

constexpr std::uint64_t kAnyInteger = std::numeric_limits<std::uint64_t>::max();
constexpr unsigned kUsualTreeNodes = 8;

void read_level(const Value& value, PlatformConfig& /*platform*/) {
  if (value.is("packet")) value.fail("the packet level is not built yet; expected cycle");
  value.choice({"cycle"});
}

void read_topology_kind(const Value& value, PlatformConfig& platform) {
  const bool pair = value.choice({"pair", "binary_tree"}) == "pair";
  platform.fabric.topology = pair ? make_pair_topology() : make_binary_tree(kUsualTreeNodes);
}

void read_topology_nodes(const Value& value, PlatformConfig& platform) {
  if (!platform.fabric.topology.routers.empty()) {
    platform.fabric.topology = make_binary_tree(value.integer(2, kMaxNodes));
  } else if (!value.is("2")) {
    value.reject("2 in a pair");
  }
}

void read_vcs(const Value& value, PlatformConfig& platform) {
  if (value.is("auto")) return;
  const unsigned vcs = value.integer(1, kMaxVcs, "auto");
  if (vcs < platform.fabric.router.vcs) {
    value.reject(fmt::format(
        "auto or at least {}: a program's NICs take {} VCs, the memory nodes {} and traffic 1",
        platform.fabric.router.vcs, kNicVcs, memory::kVcs));
  }
  platform.fabric.router.vcs = vcs;
}

void read_buffer(const Value& value, PlatformConfig& platform) {
  if (!value.is("auto")) platform.fabric.router.buffer = value.integer(1, kMaxCredits, "auto");
}

/// Reads a bit's number, or the highest and the lowest with a colon between.
template <ContextField ContextLayout::*kField>
void read_context_field(const Value& value, PlatformConfig& platform) {
  constexpr std::string_view kExpected = "a bit from 0 to 31, or a range of bits such as 15:0";
  const std::string text = value.text(kExpected);
  const std::size_t colon = text.find(':');
  const auto msb = parse_whole_number(text.substr(0, colon), 0, kContextBits - 1);
  const auto lsb = parse_whole_number(text.substr(colon + 1), 0, kContextBits - 1);
  if (!msb || !lsb) value.reject(kExpected);
  const auto [low, high] = std::minmax(*lsb, *msb);
  platform.fabric.context.*kField = ContextField(low, high - low + 1);
}

template <std::vector<NodeId> memory::Config::*kRole>
void read_memory_role(const Value& value, PlatformConfig& platform) {
  memory::Config& system = platform.memory->system;
  system.*kRole = read_role(value, platform.fabric.topology.nodes, system);
}

void read_script(const Value& value, PlatformConfig& platform) {
  TransferScript& script = *platform.memory;
  script.transfers = read_transfers(value, script.system, platform.fabric.seed);
  script.system.timeout = ample_timeout(script, platform.fabric);
  script.system.lossless_timeout = memory::kLongestTimeout;
}

void read_memory_timeout(const Value& value, PlatformConfig& platform) {
  if (value.is("auto")) return;
  platform.memory->system.lossless_timeout = 0;
  platform.memory->system.timeout =
      value.clocks(kClockPeriod, memory::kLongestTimeout * kClockPeriod);
}

/// The settings that task and data memory each have.
template <memory::ControllerConfig memory::Config::*kMemory>
struct ControllerSettings {
  static memory::ControllerConfig& of(PlatformConfig& platform) {
    return platform.memory->system.*kMemory;
  }
  static void size(const Value& value, PlatformConfig& platform) {
    of(platform).size = read_size(value, 1, memory::kMaxSize);
  }
  static void latency(const Value& value, PlatformConfig& platform) {
    of(platform).latency = value.clocks(0, memory::kMaxLatency * kClockPeriod);
  }
  static void bandwidth(const Value& value, PlatformConfig& platform) {
    of(platform).bandwidth =
        value.quantity(bytes_per_second(), memory::kLeastBandwidth, memory::kMostBandwidth);
  }
  static void line(const Value& value, PlatformConfig& platform) {
    of(platform).line = read_size(value, 1, memory::kMaxLine);
  }
};

std::vector<Setting> topology_settings() {
  using V = const Value&;
  using P = PlatformConfig&;
  return {
      {"seed", [](V v, P p) { p.fabric.seed = v.integer(0, kAnyInteger); }},
      {"level", read_level},
      {"topology.kind", read_topology_kind},
      {"topology.nodes", read_topology_nodes},
  };
}

std::vector<Setting> fabric_settings() {
  using V = const Value&;
  using P = PlatformConfig&;
  using Data = ControllerSettings<&memory::Config::data>;
  using Task = ControllerSettings<&memory::Config::task>;
  return {
      {"router.vcs", read_vcs},
      {"router.buffer", read_buffer},
      {"router.packet_timeout",
       [](V v, P p) { p.fabric.router.packet_timeout = v.clocks(kClockPeriod, kMillisecond); }},
      {"context.destination", read_context_field<&ContextLayout::destination>},
      {"context.vc", read_context_field<&ContextLayout::vc>},
      {"context.valid", read_context_field<&ContextLayout::valid>},
      {"context.first", read_context_field<&ContextLayout::first>},
      {"context.last", read_context_field<&ContextLayout::last>},
      {"traffic.pattern", [](V v, P /*p*/) { v.choice({"uniform"}); }},
      {"traffic.load", [](V v, P p) { p.traffic->load = v.quantity(plain_number(), 0, 1); }},
      {"traffic.warmup", [](V v, P p) { p.traffic->warmup = v.clocks(0, kLongestTraffic); }},
      {"traffic.duration",
       [](V v, P p) { p.traffic->duration = v.clocks(kClockPeriod, kLongestTraffic); }},
      {"memory.nodes", read_memory_role<&memory::Config::memories>},
      {"memory.pems", read_memory_role<&memory::Config::pems>},
      {"memory.gateways", read_memory_role<&memory::Config::gateways>},
      {"memory.data_size", Data::size},
      {"memory.data_latency", Data::latency},
      {"memory.data_bandwidth", Data::bandwidth},
      {"memory.data_line", Data::line},
      {"memory.task_size", Task::size},
      {"memory.task_latency", Task::latency},
      {"memory.task_bandwidth", Task::bandwidth},
      {"memory.task_line", Task::line},
      {"memory.slots", [](V v, P p) { p.memory->system.slots = v.integer(1, memory::kMaxOpen); }},
      {"memory.window", [](V v, P p) { p.memory->system.window = v.integer(1, memory::kMaxOpen); }},
      {"transfers", read_script},
      {"memory.timeout", read_memory_timeout},
      {"faults", [](V v, P p) { p.fabric.faults = read_faults(v, p.fabric); }},
  };
}

}  // namespace

const std::vector<Setting>& settings() {
  static const std::vector<Setting> table = [] {
    std::vector<Setting> all;
    for (const auto& part : {topology_settings(), link_settings(), fabric_settings(),
                             rtl_settings(), nic_settings(), lme_settings(), host_settings()}) {
      all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  }();
  return table;
}

}  // namespace star
