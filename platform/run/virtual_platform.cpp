#include "platform/run/virtual_platform.h"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "star/support/systemc_time.h"

namespace star {
namespace {

/// A line for each run of ranks that do the same thing.
std::vector<std::string> describe_ranks(const std::vector<Rank*>& ranks) {
  std::vector<std::string> lines;
  for (std::size_t first = 0, end = 0; first < ranks.size(); first = end) {
    const std::string doing = ranks[first]->describe();
    while (++end < ranks.size() && ranks[end]->describe() == doing) {
    }
    // Few enough are each named, so that a search for one finds it.
    constexpr std::size_t kMostListed = 16;
    if (end - first > kMostListed) {
      lines.push_back(fmt::format("each of ranks {} to {} {}", first, end - 1, doing));
      continue;
    }
    for (std::size_t rank = first; rank < end; ++rank) {
      lines.push_back(fmt::format("rank {} {}", rank, doing));
    }
  }
  return lines;
}

/// After a crash, the messages that were still on their way are no finding.
std::vector<std::string> describe_damage(const RunResults& results, bool crashed) {
  const MessageCounts& messages = results.messages;
  std::vector<std::string> lines;
  if (results.memory) lines = results.memory->problems;
  const auto add = [&](std::uint64_t count, const char* what) {
    if (count != 0) lines.push_back(fmt::format("{}: {}", what, count));
  };
  add(crashed ? 0 : messages.lost(), "messages lost");
  add(messages.corrupted, "messages corrupted");
  add(messages.duplicated, "messages duplicated");
  add(messages.reordered, "messages reordered");
  add(results.nic.unreachable_peers, "peers that a NIC gave up as unreachable");
  add(results.nic.upsets_fatal, "errors in a NIC's memory that could not be corrected");
  add(results.nic.upsets_missed, "errors in a NIC's memory that its check missed");
  if (lines.empty()) return lines;
  add(results.errors.escaped, "errors that SECDED missed, and that a receiver accepted");
  return lines;
}

/// The first in full: all blocks of a kind share their faults.
std::vector<std::string> describe_mismatches(const RtlResults& rtl) {
  std::vector<std::string> lines;
  if (rtl.failures.empty()) return lines;
  const auto& [instance, mismatch] = rtl.failures.front();
  std::istringstream text(instance + ": " + describe(mismatch));
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  if (const std::size_t more = rtl.failures.size() - 1; more != 0) {
    lines.push_back(fmt::format("other RTL blocks that went wrong: {}; --json lists them", more));
  }
  return lines;
}

std::vector<std::string> describe_dead_channels(const RunResults& results) {
  constexpr std::size_t kMostListed = 16;
  std::vector<std::string> lines;
  for (const auto& [direction, channel, step] : results.recoveries) {
    if (step.action != Recovery::Action::kDown) continue;
    lines.push_back(
        fmt::format("no path remains from {} to {} on {}: the channel went down at {} ns",
                    direction.from.name(), direction.to.name(), results.link.channel_name(channel),
                    step.detected));
  }
  if (const std::size_t count = lines.size(); count > kMostListed) {
    lines.resize(kMostListed);
    lines.push_back(fmt::format("and {} more went down", count - kMostListed));
  }
  return lines;
}

}  // namespace

VirtualPlatform::VirtualPlatform(const PlatformConfig& config,
                                 const std::vector<std::string>& program, unsigned ranks)
    : network_("network", config.fabric, config.nic, config.nodes_for(ranks),
               config.ranks_per_node),
      rtl_(fabric(), config.rtl) {
  const unsigned free_vc = ranks == 0 ? 0 : kNicVcs;
  if (config.memory) script_.emplace(*config.memory, fabric(), free_vc);
  if (config.traffic) {
    traffic_.emplace(*config.traffic, fabric(), free_vc + (script_ ? memory::kVcs : 0));
  }
  if (ranks != 0) job_.emplace(config.host, program, ranks);
  for (NodeId id = 0; id < config.nodes_for(ranks); ++id) {
    Node& node = *nodes_.emplace_back(
        std::make_unique<Node>(fmt::format("node{}", id).c_str(), network_.nics[id], *job_));
    for (const auto& rank : node.ranks) ranks_.push_back(rank.get());
  }
}

RunResults VirtualPlatform::run() {
  sc_core::sc_start();
  if (job_) job_->rethrow();

  RunResults results;
  results.simulated = end_of_work();
  fabric().advance_to(results.simulated / kClockPeriod);
  const std::vector<PlacedFault>& faults = fabric().config().faults;
  const auto late = std::count_if(faults.begin(), faults.end(), [&](const PlacedFault& placed) {
    return placed.fault.at >= fabric().now() + LinkTiming::kToFiber;
  });
  if (late != 0) {
    results.notes.push_back(fmt::format("the run ended before {} of the faults", late));
  }
  fabric().settle();
  results.rtl = rtl_.finish();
  count(results);
  judge(results);
  for (const auto& rank : ranks_) rank->end_process();
  return results;
}

/// Leaves out the time that stuck ranks spent polling.
Time VirtualPlatform::end_of_work() const {
  if (job_ && job_->failed()) return current_time();
  const Cycle network = std::max(network_.fabric().now(), traffic_ ? traffic_->end() : 0);
  return std::max(network * kClockPeriod, job_ ? job_->last_activity() : 0);
}

void VirtualPlatform::count(RunResults& results) {
  if (traffic_) {
    results.accepted_load = traffic_->accepted_load();
    results.latencies = traffic_->latencies();
    results.messages = traffic_->counts();
  }
  if (script_) {
    const memory::Counts& counts = results.memory.emplace(script_->results()).counts;
    results.messages.sent += counts.sent();
    results.messages.delivered += counts.delivered;
  }
  for (const NicDevice& device : network_.nics) {
    results.nic += device.nic().statistics();
    results.lists += device.nic().list_statistics();
  }
  results.messages.sent += results.nic.messages_sent;
  results.messages.delivered += results.nic.messages_delivered;
  results.hops = fabric().traversals();
  results.errors = fabric().errors();
  results.defences = fabric().defences();
  results.link = fabric().config().link;
  results.recoveries = fabric().recoveries();
  if (job_) {
    for (const auto& rank : ranks_) results.inexact |= rank->inexact();
    results.notes.insert(results.notes.end(), job_->notes.begin(), job_->notes.end());
  }
  for (const NamedRecovery& step : results.recoveries) {
    results.simulated = std::max(
        results.simulated, step.recovery.resumed.value_or(step.recovery.detected) * kClockPeriod);
  }
}

void VirtualPlatform::judge(RunResults& results) const {
  const auto any_rank = [&](auto&& test) {
    return std::any_of(ranks_.begin(), ranks_.end(), test);
  };
  const bool crashed = any_rank([](const auto& rank) { return rank->failure().has_value(); });
  const bool stuck = any_rank([](const auto& rank) { return !rank->finished(); });
  results.problems = describe_mismatches(results.rtl);
  const std::vector<std::string> damage = describe_damage(results, crashed);
  results.problems.insert(results.problems.end(), damage.begin(), damage.end());
  const bool wedged = !crashed && !network_.fabric().drained();
  // Traffic needs every data channel. Any other that is down fails a run only by what it loses.
  const bool no_path =
      traffic_ && std::any_of(results.recoveries.begin(), results.recoveries.end(),
                              [&](const NamedRecovery& step) {
                                return step.recovery.action == Recovery::Action::kDown &&
                                       step.channel < results.link.data_channels;
                              });
  if (crashed || no_path || !results.problems.empty()) {
    results.outcome = RunResults::Outcome::kFailed;
  } else if (stuck || wedged) {
    results.outcome = RunResults::Outcome::kDeadlock;
  }
  if (wedged) results.problems.emplace_back("the fabric holds messages that cannot move");
  const std::vector<std::string> dead = describe_dead_channels(results);
  auto& findings = results.outcome == RunResults::Outcome::kDone ? results.notes : results.problems;
  findings.insert(findings.end(), dead.begin(), dead.end());
  if (!stuck) return;
  const std::vector<std::string> lines = describe_ranks(ranks_);
  results.problems.insert(results.problems.end(), lines.begin(), lines.end());
  if (job_->stalled()) {
    results.problems.emplace_back(
        "ranks that loop were stopped at host.stall_limit; raise it if they would have gone on");
  }
}

}  // namespace star
