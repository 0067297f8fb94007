#include <algorithm>
#include <map>
#include <stdexcept>

#include <fmt/format.h>

#include "platform/config/link_keys.h"
#include "platform/config/settings.h"

namespace star {
namespace {

constexpr std::string_view kTiers = "link.tiers";

/// What is given for each tier: by the tier's name, then by the key's.
using TierValues = std::map<std::string, std::map<std::string, Value, std::less<>>>;

/// `value` is all tiers, one tier, or one key of a tier.
void gather(const Value& value, const Names& tiers, TierValues& given) {
  const auto is_tier = [&](const std::string& name) {
    return std::count(tiers.begin(), tiers.end(), name) != 0;
  };
  const std::string path = value.key().substr(std::min(value.key().size(), kTiers.size() + 1));
  if (path.empty() || is_tier(path)) {
    given.erase(path);
    for (const Value& member : value.members()) gather(member, tiers, given);
    return;
  }
  const std::string tier = path.substr(0, path.rfind('.'));
  if (!is_tier(tier)) {
    value.fail(fmt::format("unknown tier; this topology has {}", fmt::join(tiers, ", ")));
  }
  given[tier].erase(value.name());
  given[tier].emplace(value.name(), value);
}

void read_tier(const std::map<std::string, Value, std::less<>>& given, LinkConfig& link) {
  Names known;
  for (const LinkKey& key : link_keys()) {
    if (key.of_tiers) known.push_back(key.name());
  }
  for (const auto& [name, value] : given) {
    if (std::count(known.begin(), known.end(), name) == 0) value.reject_key(name, known);
  }
  for (const LinkKey& key : link_keys()) {
    if (const auto found = given.find(key.name()); found != given.end()) {
      key.read(found->second, link);
    }
  }
}

void note_idle_length(const Value& length, PlatformConfig& platform) {
  platform.notes.push_back(length.describe("has no effect: an on-chip link's flight is one clock"));
}

/// Reads the tiers, and then checks what only holds of a link's settings together.
void read_tiers(const std::vector<Value>& section, PlatformConfig& platform) {
  FabricConfig& fabric = platform.fabric;
  Names names;
  for (const Tier& tier : fabric.topology.tiers) names.push_back(tier.name);
  TierValues given;
  const Value* length = nullptr;
  for (const Value& value : section) {
    if (value.key().rfind(kTiers, 0) == 0) gather(value, names, given);
    if (value.key() == "link.length") length = &value;
  }

  bool length_is_taken = false;
  for (const Tier& tier : fabric.topology.tiers) {
    LinkConfig link = fabric.link_of(tier);
    const auto& own = given[tier.name];
    read_tier(own, link);
    if (!own.empty()) fabric.tier_links[tier.name] = link;
    if (const auto own_length = own.find("length"); own_length == own.end()) {
      length_is_taken |= link.medium == Medium::kFiber;
    } else if (link.medium == Medium::kOnChip) {
      note_idle_length(own_length->second, platform);
    }
  }
  if (length != nullptr && !length_is_taken && fabric.link.medium == Medium::kOnChip) {
    note_idle_length(*length, platform);
  }
  try {
    fabric.validate_links();
  } catch (const std::invalid_argument& error) {
    section.front().fail(error.what());
  }
}

void read_link_key(const Value& value, PlatformConfig& platform) {
  for (const LinkKey& key : link_keys()) {
    if (key.key == value.key()) key.read(value, platform.fabric.link);
  }
}

}  // namespace

std::vector<Setting> link_settings() {
  std::vector<Setting> rows;
  for (const LinkKey& key : link_keys()) rows.push_back({key.key, read_link_key});
  rows.push_back({kTiers, nullptr, read_tiers});
  return rows;
}

}  // namespace star
