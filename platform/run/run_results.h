#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "star/fabric/port_testers.h"
#include "star/fabric/time_sync.h"
#include "star/nic/list_statistics.h"
#include "star/nic/nic_statistics.h"

#include "platform/host/rank_results.h"
#include "platform/partition/partition_costs.h"
#include "platform/riscv/firmware_results.h"
#include "platform/rtl/rtl_results.h"
#include "platform/traffic/job_results.h"
#include "platform/traffic/scoreboard.h"
#include "platform/transfers/script.h"
#include "platform/workloads/figures.h"

namespace star {

struct RunResults {
  enum class Outcome : std::uint8_t { kDone, kDeadlock, kFailed, kInterrupted };

  struct Congestion {
    std::uint64_t notices;
    std::vector<NodeId> throttled;
  };

  Outcome outcome = Outcome::kDone;
  std::vector<std::string> problems;  ///< Why it was not done, a line each.
  std::vector<std::string> notes;
  Time simulated = 0;
  bool inexact = false;
  bool may_reorder = false;  ///< Traffic has had more than one path.

  std::optional<double> accepted_load;  ///< With synthetic traffic, as is `latencies`.
  Histogram latencies;
  std::vector<JobResults> jobs;
  MessageCounts messages;
  std::uint64_t hops = 0;
  ErrorCounts errors;
  DefenceCounts defences{};
  Management::Counts routing;
  std::optional<Congestion> congestion;
  std::optional<TimeSync::Errors> time_sync;
  std::vector<PortTesters::Result> port_tests;
  NicStatistics nic;
  ListStatistics lists;
  ProgramResults program;
  std::optional<TransferResults> memory;
  std::vector<riscv::CoreResults> cores;
  std::optional<WorkloadResults> workload;
  RtlResults rtl;
  PartitionCosts partitions;

  LinkConfig link;  ///< Gives the channels their names.
  std::vector<NamedRecovery> recoveries;

  bool partial() const { return outcome == Outcome::kInterrupted; }

  bool saturated() const {
    return outcome != Outcome::kDeadlock &&
           std::any_of(jobs.begin(), jobs.end(), [](const auto& job) { return job.saturated; });
  }
};

}  // namespace star
