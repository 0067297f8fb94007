#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "star/fabric/fabric.h"
#include "star/nic/list_statistics.h"
#include "star/nic/nic_statistics.h"

#include "platform/rtl/rtl_results.h"
#include "platform/traffic/histogram.h"
#include "platform/traffic/scoreboard.h"
#include "platform/transfers/script.h"

namespace star {

struct RunResults {
  enum class Outcome : std::uint8_t { kDone, kDeadlock, kFailed };

  Outcome outcome = Outcome::kDone;
  std::vector<std::string> problems;  ///< Why it was not done, a line each.
  std::vector<std::string> notes;
  Time simulated = 0;
  bool inexact = false;

  std::optional<double> accepted_load;  ///< With synthetic traffic, as is `latencies`.
  Histogram latencies;
  MessageCounts messages;
  std::uint64_t hops = 0;
  ErrorCounts errors;
  DefenceCounts defences{};
  NicStatistics nic;
  ListStatistics lists;
  std::optional<TransferResults> memory;
  RtlResults rtl;

  LinkConfig link;  ///< Gives the channels their names.
  std::vector<NamedRecovery> recoveries;
};

}  // namespace star
