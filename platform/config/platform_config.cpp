#include "platform/config/platform_config.h"

#include <algorithm>
#include <map>

#include <boost/algorithm/string/predicate.hpp>

#include "platform/config/settings.h"

namespace star {
namespace {

/// The sections and settings that were given, by key.
using Given = std::map<std::string, Value, std::less<>>;

bool is_within(std::string_view key, const std::string& section) {
  return section.empty() || boost::starts_with(key, section + ".");
}

/// The names directly below a section; below "", those at the top of the file.
Names names_in(const std::string& section) {
  Names names;
  for (const Setting& setting : settings()) {
    if (!is_within(setting.key, section)) continue;
    const std::string_view rest = setting.key.substr(section.empty() ? 0 : section.size() + 1);
    const std::string_view name = rest.substr(0, rest.find('.'));
    if (names.empty() || names.back() != name) names.push_back(name);
  }
  return names;
}

void collect(const Value& value, Given& given) {
  const std::string& key = value.key();
  const bool is_setting = std::any_of(settings().begin(), settings().end(),
                                      [&](const Setting& setting) { return setting.key == key; });
  if (is_setting) {
    if (!given.emplace(key, value).second) value.fail("this key is repeated; expected it once");
    return;
  }
  if (names_in(key).empty()) {
    const Names siblings = names_in(key.substr(0, key.rfind('.')));
    value.reject_key(siblings.empty() ? names_in("") : siblings);
  }
  given.emplace(key, value);
  for (const Value& member : value.members()) collect(member, given);
}

void replace(const Value& value, Given& given) {
  for (auto old = given.begin(); old != given.end();) {
    const bool replaced = old->first == value.key() || is_within(old->first, value.key());
    old = replaced ? given.erase(old) : std::next(old);
  }
  collect(value, given);
}

/// The first thing given in a section, or the section itself.
const Value* find_section(const Given& given, const std::string& section) {
  const auto found = given.lower_bound(section);
  const bool within =
      found != given.end() && (found->first == section || is_within(found->first, section));
  return within ? &found->second : nullptr;
}

}  // namespace

PlatformConfig load_platform(const std::string& path, const std::vector<std::string>& overrides,
                             bool with_program) {
  const Value file = Value::from_file(path);
  Given given;
  collect(file, given);
  for (const std::string& assignment : overrides) replace(Value::from_option(assignment), given);
  if (given.count("topology.kind") == 0) {
    const Value* topology = find_section(given, "topology");
    (topology != nullptr ? *topology : file)
        .fail("expected a topology with its kind, as in `topology: {kind: binary_tree, nodes: 8}`");
  }

  PlatformConfig platform;
  if (!with_program || find_section(given, "traffic") != nullptr) platform.traffic.emplace();
  platform.fabric.router.vcs = (with_program ? kNicVcs : 0) + (platform.traffic ? 1 : 0);
  for (const Setting& setting : settings()) {
    if (const auto found = given.find(setting.key); found != given.end()) {
      setting.read(found->second, platform);
    }
  }
  for (const char* section : {"nic", "host"}) {
    if (const Value* unused = find_section(given, section); unused != nullptr && !with_program) {
      platform.notes.push_back(unused->describe("has no effect without a program"));
    }
  }
  return platform;
}

}  // namespace star
