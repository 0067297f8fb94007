#include "platform/config/platform_config.h"

#include <algorithm>
#include <map>
#include <utility>

#include <boost/algorithm/string/predicate.hpp>

#include "platform/config/level_settings.h"
#include "platform/config/sections.h"
#include "platform/config/settings.h"
#include "platform/workloads/workload_config.h"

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
    if (std::count(names.begin(), names.end(), name) == 0) names.push_back(name);
  }
  return names;
}

const Setting* find_setting(std::string_view key) {
  const auto found = std::find_if(settings().begin(), settings().end(),
                                  [&](const Setting& setting) { return setting.key == key; });
  return found == settings().end() ? nullptr : &*found;
}

bool is_section(const std::string& key) { return !names_in(key).empty(); }

bool is_open(const std::string& key) {
  if (is_within(key, "workload")) return true;
  return std::any_of(settings().begin(), settings().end(), [&](const Setting& setting) {
    return setting.read_section != nullptr && is_within(key, std::string(setting.key));
  });
}

void read_section(const Setting& setting, const Given& given, PlatformConfig& platform) {
  const std::string section(setting.key.substr(0, setting.key.find('.')));
  std::vector<Value> values;
  for (const auto& [key, value] : given) {
    if (key == section || is_within(key, section)) values.push_back(value);
  }
  if (!values.empty()) setting.read_section(values, platform);
}

/// `routing: ugal`, `congestion: false` and `workload: ring` each stand for one key of their
/// sections.
std::optional<Value> spell_out(const Value& value) {
  if (!value.is_word()) return std::nullopt;
  if (value.key() == "routing") return value.renamed("routing.algorithm");
  if (value.key() == "congestion") return value.renamed("congestion.enabled");
  if (value.key() == "workload") return value.renamed("workload.kind");
  return std::nullopt;
}

void collect(const Value& value, Given& given) {
  if (const std::optional<Value> spelt = spell_out(value)) return collect(*spelt, given);
  const bool is_new = given.emplace(value.key(), value).second;
  if (is_section(value.key())) {
    for (const Value& member : value.members()) collect(member, given);
  } else if (!is_new) {
    value.fail("this key is repeated; expected it once");
  }
}

void reject_unknown_keys(const Given& given) {
  for (const auto& [key, value] : given) {
    if (find_setting(key) != nullptr || is_section(key) || is_open(key)) continue;
    const std::string top = key.substr(0, key.find('.'));
    if (top.empty() || !is_section(top)) value.reject_key(top, names_in(""));
    value.reject_key(key.substr(top.size() + 1), names_in(top));
  }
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

const Value* find_key(const Given& given, std::string_view key) {
  const auto found = given.find(key);
  return found == given.end() ? nullptr : &found->second;
}

std::vector<Value> keys_of(const Given& given, const std::string& section) {
  std::vector<Value> fields;
  for (const auto& [key, value] : given) {
    if (is_within(key, section)) fields.push_back(value);
  }
  return fields;
}

Fields fields_of(const Given& given, const std::string& section) {
  const Value* anchor = find_section(given, section);
  return {anchor == nullptr ? given.at("") : *anchor, keys_of(given, section)};
}

void read_rows(const Given& given, bool of_rtl, PlatformConfig& platform) {
  for (const Setting& setting : settings()) {
    if (of_rtl != (setting.key == "rtl" || setting.key == "shadow")) continue;
    if (setting.read_section != nullptr) read_section(setting, given, platform);
    const Value* value = find_key(given, setting.key);
    if (value != nullptr && setting.read != nullptr) setting.read(*value, platform);
  }
}

}  // namespace

PlatformConfig load_platform(const std::string& path, const std::vector<std::string>& overrides,
                             bool with_program, bool is_firmware) {
  const Value file = Value::from_file(path);
  Given given;
  collect(file, given);
  for (const std::string& assignment : overrides) replace(Value::from_option(assignment), given);

  PlatformConfig platform;
  if (given.count("topology.kind") == 0) {
    reject_unknown_keys(given);
    const Value* topology = find_section(given, "topology");
    (topology != nullptr ? *topology : file)
        .fail("expected a topology with its kind, as in `topology: {kind: binary_tree, nodes: 8}`");
  }
  // A topology says best which keys it has.
  read_routing(fields_of(given, "topology"), fields_of(given, "routing"), platform);
  reject_unknown_keys(given);

  const auto has = [&](const char* section) { return find_section(given, section) != nullptr; };
  if (has("memory") || has("transfers")) platform.memory.emplace();
  if (has("congestion")) platform.congestion.emplace();
  if (has("time_sync")) platform.time_sync.emplace();
  if (has("port_test")) platform.port_test = {platform.fabric.topology.directions};
  read_rows(given, /*of_rtl=*/false, platform);
  if (const Value* workload = find_section(given, "workload")) {
    if (with_program || has("firmware")) workload->fail("expected this or a program, not both");
    read_workload(*workload, keys_of(given, "workload"), fields_of(given, "host"), path, platform);
    with_program = true;
  }
  if (const Value* firmware = find_key(given, "firmware")) {
    if (with_program) firmware->fail("expected this or a program after `--`, not both");
    read_firmware(*firmware, path, platform);
    with_program = is_firmware = true;
  }
  if (is_firmware && platform.ranks_per_node != 1) {
    given.at("host.ranks_per_node").fail("a node with firmware has one core; expected 1");
  }
  if (const Value* unused = find_section(given, is_firmware ? "host" : "riscv")) {
    platform.notes.push_back(unused->describe(is_firmware ? "has no effect on firmware"
                                                          : "has no effect without firmware"));
  }
  VcKeys keys{find_key(given, "router.vcs"),   find_key(given, "router.weights"),
              find_key(given, "classes"),      find_key(given, "nic.class"),
              find_key(given, "memory.class"), {}};
  if ((!with_program && !platform.memory && !platform.port_test) || has("traffic")) {
    platform.traffic.emplace();
    keys.job_classes = read_traffic(fields_of(given, "traffic"), path, platform);
    if (platform.time_sync && !has("time_sync.duration")) {
      platform.time_sync->duration = platform.traffic->end();
    }
  }
  plan_vcs(file, keys, with_program, platform);
  if (const Value* context = find_section(given, "context")) {
    const FabricConfig& fabric = platform.fabric;
    context->blame([&] { fabric.context.validate(fabric.topology.nodes, fabric.router.vcs); });
  }
  read_rows(given, /*of_rtl=*/true, platform);
  refuse_beyond_level(platform, [&](const char* key) { return find_section(given, key); });
  for (const char* section : {"nic", "host"}) {
    if (const Value* unused = find_section(given, section); unused != nullptr && !with_program) {
      platform.notes.push_back(unused->describe("has no effect without a program"));
    }
  }
  if (platform.memory && !has("transfers")) {
    platform.notes.push_back(
        find_section(given, "memory")->describe("has nothing to do without transfers"));
  }
  return platform;
}

}  // namespace star
