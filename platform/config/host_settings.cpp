#include "platform/config/settings.h"

namespace star {

std::vector<Setting> host_settings() {
  using V = const Value&;
  using P = PlatformConfig&;
  return {
      {"host.call_time", [](V v, P p) { p.host.call_time = v.time(kNanosecond, kMillisecond); }},
      {"host.spin_timeout",
       [](V v, P p) { p.host.spin_timeout = v.time(kMillisecond, kLatestTime); }},
      {"host.stall_limit", [](V v, P p) { p.host.stall_limit = v.integer(1, kNever); }},
  };
}

}  // namespace star
