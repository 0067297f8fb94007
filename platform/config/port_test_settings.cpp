#include <fnmatch.h>

#include <fmt/core.h>

#include "platform/config/settings.h"

namespace star {
namespace {

void read_links(const Value& value, PlatformConfig& platform) {
  const std::vector<Direction>& all = platform.fabric.topology.directions;
  std::vector<bool> chosen(all.size());
  for (const Value& item : value.is_list() ? value.items() : std::vector{value}) {
    const std::string glob = item.text("the name of a direction, or a glob");
    bool matched = false;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (fnmatch(glob.c_str(), all[i].name().c_str(), FNM_EXTMATCH) == 0)
        matched = chosen[i] = true;
    }
    if (!matched) item.reject(fmt::format("a glob that matches a link, such as {}", all[0].name()));
  }
  std::vector<Direction>& directions = platform.port_test->directions;
  directions.clear();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (chosen[i]) directions.push_back(all[i]);
  }
  if (directions.empty()) value.fail("expected at least one link");
}

}  // namespace

std::vector<Setting> port_test_settings() {
  using V = const Value&;
  using P = PlatformConfig&;
  return {{"port_test.links", read_links},
          {"port_test.load",
           [](V v, P p) { p.port_test->load = v.quantity(plain_number(), kLeastShare, 1); }},
          {"port_test.duration",
           [](V v, P p) { p.port_test->duration = v.clocks(kClockPeriod, kLongestTraffic); }}};
}

}  // namespace star
