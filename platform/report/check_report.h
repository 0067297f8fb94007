#pragma once

#include <ostream>
#include <string>

#include "star/topology/metrics.h"
#include "star/topology/route_survey.h"

#include "platform/config/platform_config.h"

namespace star {

struct CheckResults {
  const FabricConfig& fabric;
  Metrics metrics;
  RouteSurvey routes;
};

std::string summarize(const CheckResults& results);
void write_json(const CheckResults& results, std::ostream& out);

/// A line for each buffer, each ending in a new line.
std::string describe_cycle(const RouteSurvey& routes, const Topology& topology);

}  // namespace star
