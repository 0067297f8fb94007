#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "platform/config/platform_config.h"
#include "platform/host/job.h"
#include "platform/partition/gathering.h"
#include "platform/partition/spread_program.h"
#include "platform/run/hosts.h"
#include "platform/run/node.h"

namespace star {

/// The ranks of a program, each a process of its own. None outlives end().
class ProcessHosts final : public Hosts {
 public:
  ProcessHosts(const PlatformConfig& config, const std::vector<std::string>& program,
               unsigned ranks);

  unsigned nic_nodes() const override { return nic_nodes_; }
  void attach(NetworkModule& network) override;
  void log_calls(CallSink& sink) override { job_.timeline = &sink; }
  SpreadJob* spread() override { return spread_.get(); }
  void rethrow() const override { job_.rethrow(); }
  Time last_activity() const override { return job_.last_activity(); }
  Time stopped_at() const override;
  bool failed() const override;
  bool finished() const override;
  std::vector<std::string> describe() const override;
  void report(RunResults& results) const override;
  void end() override;

 private:
  AllRanks all_ranks() const;
  std::vector<RankResults> rank_results() const;

  const unsigned nic_nodes_;
  Job job_;
  const NetworkModule* network_ = nullptr;
  std::vector<std::unique_ptr<Node>> nodes_;
  std::map<unsigned, Rank*> ranks_;  ///< Those of this partition, by number.
  std::unique_ptr<SpreadProgram> spread_;
};

}  // namespace star
