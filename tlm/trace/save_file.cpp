#include "star/trace/save_file.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include <boost/algorithm/string.hpp>
#include <boost/range/algorithm_ext/erase.hpp>
#include <fmt/ostream.h>

namespace star {
namespace {

using Name = SignalTable::Name;
using Parts = std::vector<std::string>;

constexpr std::size_t kMostTraces = 2000;  ///< GTKWave takes long to load more.
constexpr std::size_t kMostOpenRows = 64;
constexpr int kWindowWidth = 1700;
constexpr int kTreeWidth = 220;
constexpr int kNamesWidth = 380;

struct Group {
  std::string_view scope;
  std::vector<const Name*> names{};
  bool changes = false;
  std::vector<bool> closeness{};  ///< Which of the focus's scopes it shares, the outermost first.
};

/// The RTL's `gen_plane[3]` is the model's `plane3`.
Parts parts_of(std::string_view scope) {
  std::string plain(scope);
  for (const char* noise : {"gen_", "[", "]"}) boost::erase_all(plain, noise);
  Parts parts;
  return boost::split(parts, plain, [](char c) { return c == '.'; });
}

bool contains(const Parts& parts, const std::string& part) {
  return std::find(parts.begin(), parts.end(), part) != parts.end();
}

/// Those that the deepest names in focus have in common.
Parts common_scopes(const std::vector<const Name*>& focus) {
  Parts common;
  for (const Name* name : focus) {
    const Parts parts = parts_of(name->scope());
    if (parts.size() > common.size() + 1) common = parts;
    if (parts.size() < common.size()) continue;
    boost::remove_erase_if(common, [&](const std::string& part) { return !contains(parts, part); });
  }
  return common;
}

std::vector<const Name*> find_focus(const Waveform& waveform) {
  std::vector<const Name*> found;
  if (!waveform.focus()) return found;
  const std::vector<Name>& names = waveform.table().names;
  for (const std::string& text : waveform.focus()->names) {
    const auto name = std::find_if(names.begin(), names.end(),
                                   [&](const Name& n) { return n.shown() && n.text == text; });
    if (name != names.end()) found.push_back(&*name);
  }
  return found;
}

std::vector<Group> make_groups(const SignalTable& table, const Parts& focus) {
  std::vector<const Name*> names;
  for (const Name& name : table.names) {
    if (name.shown()) names.push_back(&name);
  }
  std::stable_sort(names.begin(), names.end(), [](auto* a, auto* b) { return a->glob < b->glob; });

  std::vector<Group> groups;
  std::map<std::string_view, std::size_t> places;
  for (const Name* name : names) {
    const auto [place, fresh] = places.emplace(name->scope(), groups.size());
    if (fresh) groups.push_back({name->scope()});
    groups[place->second].names.push_back(name);
    groups[place->second].changes |= table.tracks[name->track].changes;
  }
  if (names.size() + 2 * groups.size() <= kMostOpenRows) return groups;

  if (names.size() > kMostTraces) {
    boost::remove_erase_if(groups, [](const Group& group) { return !group.changes; });
  }
  for (Group& group : groups) {
    const Parts parts = parts_of(group.scope);
    for (const std::string& part : focus) group.closeness.push_back(contains(parts, part));
  }
  std::stable_sort(groups.begin(), groups.end(), [](const Group& a, const Group& b) {
    return std::tie(a.names.front()->glob, b.closeness) <
           std::tie(b.names.front()->glob, a.closeness);
  });
  return groups;
}

/// The numbers are GTKWave's flags for text, binary, decimal and hexadecimal.
void write_trace(const SignalTable& table, const Name& name, std::string_view label, bool stressed,
                 std::ostream& out) {
  constexpr unsigned kWidestCount = 20;
  const SignalTable::Track& track = table.tracks[name.track];
  const char* number = track.width <= kWidestCount ? "24" : "22";
  fmt::print(out, "@{}\n", track.states ? "20" : track.width == 1 ? "28" : number);
  if (stressed || track.states) fmt::print(out, "[color] {}\n", stressed ? 2 : 3);
  fmt::print(out, "+{{{}}} {}.{}{}\n", label, kTopScope, name.text, table.range(name));
}

void write_view(const Waveform& waveform, const std::string& path, std::ostream& out) {
  // GTKWave draws 2 to the power of minus the zoom picoseconds in 200 pixels.
  constexpr double kPixels = kWindowWidth - kTreeWidth - kNamesWidth - 100;
  const TimeSpan& span = waveform.span();
  const double zoom = -std::log2(std::max(span.to - span.from, kClockPeriod) * 200 / kPixels);
  fmt::print(out, "{}\n", kSaveFileMark);
  if (path.find_first_of("\r\n") == std::string::npos) fmt::print(out, "[dumpfile] \"{}\"\n", path);
  fmt::print(out, "[timestart] {}\n[size] {} 940\n*{:.4f} {}\n", span.from, kWindowWidth, zoom,
             waveform.focus() ? std::to_string(waveform.focus()->at) : "-1");
  fmt::print(out, "[treeopen] {}.\n[sst_expanded] 1\n[sst_width] {}\n[signals_width] {}\n",
             kTopScope, kTreeWidth, kNamesWidth);
}

}  // namespace

void write_save_file(const Waveform& waveform, const std::string& path, std::ostream& out) {
  const SignalTable& table = waveform.table();
  write_view(waveform, path, out);

  const std::vector<const Name*> focus = find_focus(waveform);
  for (const Name* name : focus) {
    // GTKWave cuts a label at its last dot.
    write_trace(table, *name, boost::replace_all_copy(name->text, ".", "/"), true, out);
  }
  if (!focus.empty()) out << "@200\n-\n";

  std::size_t traces = 0;
  std::size_t rows = 0;
  for (const Group& group : make_groups(table, common_scopes(focus))) {
    if (traces >= kMostTraces) break;
    traces += group.names.size();
    const bool open = rows == 0 || rows + group.names.size() + 2 <= kMostOpenRows;
    rows += group.names.size() + 2;
    fmt::print(out, "@{}\n-{}\n", open ? "800200" : "c00200", group.scope);
    for (const Name* name : group.names) write_trace(table, *name, name->leaf(), false, out);
    fmt::print(out, "@{}\n-\n", open ? "1000200" : "1401200");
  }
  const std::size_t all = std::count_if(table.names.begin(), table.names.end(),
                                        [](const Name& name) { return name.shown(); });
  if (all > traces) fmt::print(out, "@200\n-{} more signals are in the tree\n", all - traces);
}

}  // namespace star
