#include "platform/config/settings.h"

namespace star {
namespace {

void read_medium(const Value& value, PlatformConfig& platform) {
  platform.fabric.link.medium =
      value.choice({"fiber", "on_chip"}) == "fiber" ? Medium::kFiber : Medium::kOnChip;
}

void read_length(const Value& value, PlatformConfig& platform) {
  platform.fabric.link.length_metres = value.quantity(metres(), 0, kMaxFiberMetres);
  if (platform.fabric.link.medium == Medium::kOnChip) {
    platform.notes.push_back(
        value.describe("has no effect: an on-chip link's flight is one clock"));
  }
}

}  // namespace

std::vector<Setting> link_settings() {
  using V = const Value&;
  using P = PlatformConfig&;
  return {
      {"link.medium", read_medium},
      {"link.length", read_length},
      {"link.data_channels",
       [](V v, P p) { p.fabric.link.data_channels = v.integer(1, kMaxDataChannels); }},
      {"link.ber", [](V v, P p) { p.fabric.link.ber = v.quantity(plain_number(), 0, 1); }},
      {"link.error_window",
       [](V v, P p) {
         p.fabric.link.error_window = v.clocks(0, kLongestErrorWindow * kClockPeriod);
       }},
  };
}

}  // namespace star
