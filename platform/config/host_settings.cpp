#include "platform/config/settings.h"

namespace star {
namespace {

void read_compute(const Value& value, PlatformConfig& platform) {
  const std::string_view name = value.choice({"free", "declared", "measured"});
  for (const Compute compute : {Compute::kFree, Compute::kDeclared, Compute::kMeasured}) {
    if (name == name_of(compute)) platform.host.compute = compute;
  }
}

void read_compute_scale(const Value& value, PlatformConfig& platform) {
  if (platform.host.compute == Compute::kFree) value.fail("has no effect, as host.compute is free");
  platform.host.compute_scale = value.quantity(plain_number(), 1e-6, 1e6);
}

}  // namespace

std::vector<Setting> host_settings() {
  using V = const Value&;
  using P = PlatformConfig&;
  return {
      {"host.call_time", [](V v, P p) { p.host.call_time = v.time(kNanosecond, kMillisecond); }},
      {"host.compute", read_compute},
      {"host.compute_scale", read_compute_scale},
      {"host.spin_timeout",
       [](V v, P p) { p.host.spin_timeout = v.time(kMillisecond, kLatestTime); }},
      {"host.stall_limit", [](V v, P p) { p.host.stall_limit = v.integer(1, kNever); }},
      {"workload.kind"},
      {"workload.module"},
      {"workload.stack"},
  };
}

}  // namespace star
