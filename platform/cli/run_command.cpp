#include <algorithm>
#include <deque>
#include <fstream>
#include <memory>
#include <set>
#include <sstream>
#include <stdexcept>

#include <fmt/core.h>

#include "star/fabric/fabric_part.h"
#include "star/trace/fabric_tracer.h"
#include "star/trace/nic_tracer.h"

#include "platform/cli/commands.h"
#include "platform/host/interruption.h"
#include "platform/partition/launch.h"
#include "platform/partition/plan_share.h"
#include "platform/report/check_report.h"
#include "platform/report/progress.h"
#include "platform/report/run_report.h"
#include "platform/riscv/firmware_hosts.h"
#include "platform/run/process_hosts.h"
#include "platform/run/virtual_platform.h"
#include "platform/timeline/timeline.h"
#include "platform/trace/port_counters.h"
#include "platform/trace/rtl_watch.h"
#include "platform/workloads/fiber_hosts.h"

namespace star {
namespace {

unsigned count_ranks(const RunOptions& options, const PlatformConfig& config) {
  if (options.program.empty() && !config.workload) {
    if (options.ranks)
      throw std::invalid_argument("-n: expected a program too, after `--`, or a workload");
    return 0;
  }
  const unsigned places = config.fabric.topology.nodes * config.ranks_per_node;
  const unsigned limit = config.workload ? kMaxFibers : kMaxRanks;
  const unsigned ranks = options.ranks.value_or(places);
  if (ranks > std::min(places, limit)) {
    throw std::invalid_argument(
        fmt::format("-n: expected 1 to {} ranks, found {}: {} has room for {} (see "
                    "host.ranks_per_node), and the limit is {}",
                    std::min(places, limit), ranks, options.file, places, limit));
  }
  return ranks;
}

bool has_cores(const PlatformConfig& config, const RunOptions& options) {
  return !config.riscv.firmware.empty() || riscv::is_firmware(options.program);
}

std::unique_ptr<Hosts> make_hosts(const PlatformConfig& config, const RunOptions& options,
                                  unsigned ranks) {
  if (has_cores(config, options)) {
    if (options.launch.debugged_rank) throw std::invalid_argument("--debug is not for firmware");
    return riscv::make_firmware_hosts(config.riscv, options.program, ranks,
                                      options.launch.tag_output);
  }
  if (ranks == 0) return nullptr;
  if (config.workload) return make_fiber_hosts(config, ranks);
  return std::make_unique<ProcessHosts>(config, options.program, ranks);
}

void require_safe_routing(const PlatformConfig& config, const std::string& file) {
  if (config.routing_is_safe) return;
  const RouteSurvey routes = survey_routes(config.fabric.topology, /*trusted=*/false);
  if (routes.broken_route) throw std::invalid_argument(file + ": routing: " + *routes.broken_route);
  if (routes.cycle.empty() || config.allow_deadlock) return;
  throw std::invalid_argument(
      fmt::format("{}: this routing can deadlock, as each of these buffers can wait for the next:\n"
                  "{}To run it all the same: --set routing.allow_deadlock=true",
                  file, describe_cycle(routes, config.fabric.topology)));
}

void refuse_outputs_by_clock(const OutputOptions& outputs) {
  const char* const option = outputs.vcd     ? "--vcd"
                             : outputs.hops  ? "--hops"
                             : outputs.ports ? "--ports"
                                             : nullptr;
  if (option == nullptr) return;
  throw std::invalid_argument(fmt::format(
      "{} needs the channels' clocks, which the packet level leaves out; add --set level=cycle",
      option));
}

Share plan_share(const PlatformConfig& config, const RunOptions& options, unsigned ranks) {
  const OutputOptions& outputs = options.outputs;
  if (outputs.vcd) refuse_in_partitions("--vcd");
  if (outputs.hops) refuse_in_partitions("--hops");
  if (outputs.ports) refuse_in_partitions("--ports");
  if (outputs.timeline) refuse_in_partitions("--timeline");
  if (options.launch.debugged_rank) refuse_in_partitions("--debug");
  if (has_cores(config, options)) refuse_in_partitions("firmware");
  std::ostringstream request;
  for (const std::string& word : options.overrides) request << word << '\n';
  for (const std::string& word : options.program) request << word << '\n';
  request << ranks << std::ifstream(options.file).rdbuf();
  return plan_share(config, ranks != 0, request.str(), *options.partitions);
}

RunResults simulate(VirtualPlatform& platform, const OutputOptions& outputs, bool speaks) {
  const bool screen_in_use = platform.hosts() != nullptr && platform.hosts()->may_print();
  const auto& traffic = platform.traffic();
  const Progress progress(
      speaks ? Progress::style_for(screen_in_use || outputs.streams_to_device(), outputs.progress)
             : Progress::Style::kNone,
      [&platform] { return platform.now(); },
      traffic ? std::optional(traffic->end() * kClockPeriod) : std::nullopt);
  Interruption::stop_gently();
  return platform.run();
}

void print_problems(const RunResults& results) {
  if (results.partial()) {
    std::fputs("starvp: interrupted, so the results are partial\n", stderr);
  } else if (results.outcome == RunResults::Outcome::kDeadlock) {
    std::fputs("starvp: deadlock: nothing is under way that could end these waits\n", stderr);
  } else if (!results.problems.empty()) {
    std::fputs("starvp: the run failed\n", stderr);
  }
  for (const std::string& problem : results.problems) fmt::print(stderr, "  {}\n", problem);
}

/// The routers and directions whose model does not run.
std::set<std::string> replaced_by_rtl(const RtlParts& rtl) {
  std::set<std::string> names;
  for (const auto& [block, shadow] : rtl.blocks()) {
    if (!shadow) names.insert(block->name());
  }
  return names;
}

/// Said before the run, while it can still be stopped.
void warn_of_large_waveform(const PlatformConfig& config) {
  constexpr double kManyMessages = 200'000;
  const char* const remedy = "--trace, --from, --to and --trigger make it smaller";
  if (!config.rtl.empty()) {
    return print_notes({fmt::format(
        "the waveform takes some 100 kB for each clock of each block of RTL; {}", remedy)});
  }
  if (!config.traffic) return;
  const double messages = config.traffic->load * static_cast<double>(config.traffic->end()) *
                          config.fabric.topology.nodes * config.fabric.link.data_channels;
  if (messages < kManyMessages) return;
  print_notes({fmt::format("the waveform takes about 1 kB for each hop of some {:.0f} messages; {}",
                           messages, remedy)});
}

}  // namespace

ExitStatus run_command(const RunOptions& options) {
  PlatformConfig config = load_platform(options.file, options.overrides, !options.program.empty(),
                                        riscv::is_firmware(options.program));
  const unsigned ranks = count_ranks(options, config);
  if (!has_cores(config, options)) {
    config.host.launch = options.launch.resolve(config.workload ? 0 : ranks);
  }
  require_safe_routing(config, options.file);
  const bool by_clock = config.fabric.level == Level::kCycle;
  if (!by_clock) refuse_outputs_by_clock(options.outputs);
  if (config.port_test && options.outputs.hops) {
    throw std::invalid_argument("--hops follows messages between nodes; leave port_test out");
  }
  std::vector<std::string> inputs = config.other_files;
  inputs.push_back(options.file);
  if (!options.program.empty()) inputs.push_back(options.program.front());
  if (options.partitions != nullptr) config.fabric.share = plan_share(config, options, ranks);
  const bool speaks = config.fabric.share.self() == 0;
  Outputs outputs(speaks ? options.outputs : OutputOptions(), inputs);
  if (speaks) print_notes(config.notes);

  VirtualPlatform platform(config, make_hosts(config, options, ranks));
  if (options.partitions != nullptr) platform.fabric().part()->join(*options.partitions);
  std::optional<Probes> probes;
  if (by_clock) outputs.log_hops(probes.emplace(platform.cycle_fabric()));
  std::optional<PortCounters> counters;
  if (outputs.ports) counters.emplace(*probes);
  std::optional<FabricTracer> tracer;
  std::deque<NicTracer> nic_tracers;
  if (outputs.waveform) {
    for (Nic* nic : platform.nics()) {
      nic_tracers.emplace_back(*nic, platform.cycle_fabric(), *outputs.waveform);
    }
    tracer.emplace(*probes, *outputs.waveform, replaced_by_rtl(platform.rtl()));
  }
  std::optional<RtlWatch> rtl;
  if (by_clock) {
    rtl.emplace(platform.cycle_fabric(), platform.rtl(), outputs.waveform,
                outputs.wants_mismatch_window());
  }
  std::optional<Timeline> timeline;
  if (outputs.timeline) {
    timeline.emplace(outputs.timeline->stream(), outputs.span(), platform.nics());
    platform.hosts()->log_calls(*timeline);
  }
  if (outputs.waveform) {
    outputs.waveform->start();
    if (options.outputs.traces_all()) warn_of_large_waveform(config);
  }
  const RunResults results = simulate(platform, options.outputs, speaks);
  if (!speaks) return kSuccess;

  print_notes(results.notes);
  // Standard output belongs to the program, if there is one.
  fmt::print(options.program.empty() && results.cores.empty() ? stdout : stderr, "{}",
             summarize(results));
  std::fflush(stdout);
  print_problems(results);
  if (outputs.json) write_json(results, outputs.json->stream());
  if (counters) {
    const auto& traffic = platform.traffic();
    counters->write(outputs.ports->stream(), results.simulated / kClockPeriod,
                    traffic ? traffic->refused() : std::map<Lane, std::uint64_t>());
  }
  if (timeline) outputs.commit_timeline(timeline->finish(results.simulated));
  outputs.commit(results.simulated);
  for (const auto& [name, mismatch] : results.rtl.failures) {
    const BlockHistory* history = rtl->history_of(name);
    if (history == nullptr) continue;
    outputs.write_mismatch_window(*history, mismatch, name);
    break;
  }
  return results.outcome == RunResults::Outcome::kDone ? kSuccess : kSystemFailed;
}

}  // namespace star
