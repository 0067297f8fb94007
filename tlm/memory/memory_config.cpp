#include "star/memory/memory_config.h"

#include <set>
#include <string>

#include "star/support/require.h"

namespace star::memory {
namespace {

void validate_controller(const std::string& name, const ControllerConfig& config) {
  require_range<std::uint64_t>(name + ".size", config.size, 1, kMaxSize);
  require_range<Cycle>(name + ".latency", config.latency, 0, kMaxLatency);
  require_range(name + ".bandwidth", config.bandwidth, kLeastBandwidth, kMostBandwidth);
  require_range(name + ".line", config.line, 1U, kMaxLine);
}

}  // namespace

void Config::validate(unsigned nodes) const {
  validate_controller("memory.data", data);
  validate_controller("memory.task", task);
  require_range("memory.slots", slots, 1U, kMaxOpen);
  require_range("memory.window", window, 1U, kMaxOpen);
  require_range<Cycle>("memory.timeout", timeout, 1, kLongestTimeout);
  std::set<NodeId> taken;
  for (const std::vector<NodeId>* role : {&memories, &pems, &gateways}) {
    for (const NodeId node : *role) {
      require_range("the node of a memory, PEM or gateway", node, 0U, nodes - 1);
      if (!taken.insert(node).second) {
        throw std::invalid_argument(fmt::format("node{} has two roles; expected one", node));
      }
    }
  }
}

}  // namespace star::memory
