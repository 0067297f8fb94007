#include "platform/config/settings.h"

namespace star {

std::vector<Setting> lme_settings() {
  using V = const Value&;
  using P = PlatformConfig&;
  return {
      {"nic.lme_start_time", [](V v, P p) { p.nic.lme.start_time = v.time(0, kMillisecond); }},
      {"nic.lme_entry_time", [](V v, P p) { p.nic.lme.entry_time = v.time(0, kMillisecond); }},
  };
}

}  // namespace star
