#include "platform/run/process_hosts.h"

#include <algorithm>

#include <fmt/core.h>

#include "star/nic/network_module.h"
#include "star/support/systemc_time.h"

#include "platform/run/describe_each.h"
#include "platform/run/run_results.h"

namespace star {

ProcessHosts::ProcessHosts(const PlatformConfig& config, const std::vector<std::string>& program,
                           unsigned ranks)
    : nic_nodes_(config.nodes_for(ranks)),
      job_(config.host, program, ranks, config.ranks_per_node) {}

void ProcessHosts::attach(NetworkModule& network) {
  network_ = &network;
  for (NodeId id = 0; id < nic_nodes_; ++id) {
    Node& node = *nodes_.emplace_back(
        std::make_unique<Node>(fmt::format("node{}", id).c_str(), network.nics[id], job_));
    for (const auto& rank : node.ranks) ranks_.push_back(rank.get());
  }
}

Time ProcessHosts::stopped_at() const { return job_.failed() ? current_time() : kNever; }

bool ProcessHosts::failed() const {
  return std::any_of(ranks_.begin(), ranks_.end(),
                     [](const Rank* rank) { return rank->failure().has_value(); });
}

bool ProcessHosts::finished() const {
  return std::all_of(ranks_.begin(), ranks_.end(),
                     [](const Rank* rank) { return rank->finished(); });
}

std::vector<std::string> ProcessHosts::describe() const {
  std::vector<std::string> lines = describe_each(
      "rank", ranks_.size(), [this](std::size_t rank) { return ranks_[rank]->describe(); });
  if (job_.stalled()) {
    lines.emplace_back(
        "ranks that loop were stopped at host.stall_limit; raise it if they would have gone on");
  }
  return lines;
}

void ProcessHosts::report(RunResults& results) const {
  ProgramResults& program = results.program;
  program.compute_scale = job_.config.compute_scale;
  const unsigned per_node = job_.ranks_per_node;
  bool used_portals = false;
  for (unsigned number = 0; number < ranks_.size(); ++number) {
    RankResults& rank = program.ranks.emplace_back(ranks_[number]->results());
    rank.node = number / per_node;
    rank.portals = network_->nics[rank.node].nic().portal_counts(number % per_node);
    results.inexact |= rank.inexact != 0;
    used_portals |= rank.used_portals;
    if (rank.computed != 0 || job_.config.compute == Compute::kMeasured) {
      program.compute = job_.config.compute;
    }
  }
  if (!used_portals) {
    results.notes.emplace_back(
        "no rank called starvp's PtlInit; a program, or its MPI or OpenSHMEM library, must be "
        "built against starvp's portals4.h and libportals");
  }
  results.notes.insert(results.notes.end(), job_.notes.begin(), job_.notes.end());
}

void ProcessHosts::end() {
  for (Rank* rank : ranks_) rank->end_process();
}

}  // namespace star
