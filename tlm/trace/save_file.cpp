#include "star/trace/save_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <regex>
#include <tuple>

#include <boost/algorithm/string.hpp>
#include <boost/range/algorithm_ext/erase.hpp>
#include <fmt/ostream.h>

namespace star {
namespace {

using Parts = std::vector<std::string>;

constexpr std::size_t kMostTraces = 2000;  ///< GTKWave takes long to load more.
constexpr std::size_t kMostOpenRows = 64;
constexpr std::size_t kLongestLabel = 58;

struct Group {
  std::string_view scope;
  std::vector<const Track*> tracks{};
  bool changes = false;
  std::vector<bool> closeness{};  ///< Which of the focus's scopes it shares, the outermost first.
};

/// With the RTL's loops under the model's names: `gen_plane[3]` is `plane3`.
Parts parts_of(std::string_view scope) {
  constexpr std::array<std::pair<const char*, const char*>, 6> kRenamings = {
      {{"gen_group[1].i_group.gen_channel[0]", "task"},
       {"gen_group[1].i_group.gen_channel[1]", "request"},
       {"gen_channel", "ch"},
       {"gen_", ""},
       {"[", ""},
       {"]", ""}}};
  std::string plain(scope);
  for (const auto& [from, to] : kRenamings) boost::replace_all(plain, from, to);
  Parts parts;
  return boost::split(parts, plain, [](char c) { return c == '.'; });
}

bool contains(const Parts& parts, const std::string& part) {
  return std::find(parts.begin(), parts.end(), part) != parts.end();
}

/// Those that the deepest tracks in focus have in common.
Parts common_scopes(const std::vector<const Track*>& focus) {
  Parts common;
  for (const Track* track : focus) {
    const Parts parts = parts_of(track->scope());
    if (parts.size() > common.size() + 1) common = parts;
    if (parts.size() < common.size()) continue;
    boost::remove_erase_if(common, [&](const std::string& part) { return !contains(parts, part); });
  }
  return common;
}

std::vector<const Track*> find_focus(const Waveform& waveform) {
  std::vector<const Track*> found;
  if (!waveform.focus()) return found;
  const std::vector<Track>& tracks = waveform.table().tracks;
  for (const std::string& text : waveform.focus()->names) {
    const auto track = std::find_if(tracks.begin(), tracks.end(),
                                    [&](const Track& t) { return t.shown() && t.name == text; });
    if (track != tracks.end()) found.push_back(&*track);
  }
  return found;
}

std::vector<Group> make_groups(const SignalTable& table, const Parts& focus) {
  std::vector<const Track*> tracks;
  for (const Track& track : table.tracks) {
    if (track.shown()) tracks.push_back(&track);
  }
  std::stable_sort(tracks.begin(), tracks.end(),
                   [](auto* a, auto* b) { return a->glob < b->glob; });

  std::vector<Group> groups;
  std::map<std::string_view, std::size_t> places;
  for (const Track* track : tracks) {
    const auto [place, fresh] = places.emplace(track->scope(), groups.size());
    if (fresh) groups.push_back({track->scope()});
    groups[place->second].tracks.push_back(track);
    groups[place->second].changes |= track->changes;
  }
  if (tracks.size() + 2 * groups.size() <= kMostOpenRows) return groups;

  if (tracks.size() > kMostTraces) {
    boost::remove_erase_if(groups, [](const Group& group) { return !group.changes; });
  }
  for (Group& group : groups) {
    const Parts parts = parts_of(group.scope);
    for (const std::string& part : focus) group.closeness.push_back(contains(parts, part));
  }
  std::stable_sort(groups.begin(), groups.end(), [](const Group& a, const Group& b) {
    return std::tie(a.tracks.front()->glob, b.closeness) <
           std::tie(b.tracks.front()->glob, a.closeness);
  });
  return groups;
}

/// The rows of a view. The numbers after `@` are GTKWave's flags.
class Rows {
 public:
  void add_trace(const Track& track, std::string_view label, bool stressed) {
    constexpr unsigned kWidestCount = 20;
    const char* number = track.width <= kWidestCount ? "24" : "22";
    text += fmt::format("@{}\n", track.states ? "20" : track.width == 1 ? "28" : number);
    if (stressed || track.states) text += fmt::format("[color] {}\n", stressed ? 2 : 3);
    // GTKWave cuts a trace's label at its last dot.
    text += fmt::format("+{{{}}} {}.{}{}\n", boost::replace_all_copy(fit(label), ".", "/"),
                        kTopScope, track.name, track.range());
  }

  void add_group(const Group& group, bool open) {
    text += fmt::format("@{}\n-{}\n", open ? "800200" : "c00200", fit(group.scope));
    for (const Track* track : group.tracks) add_trace(*track, track->leaf(), false);
    text += fmt::format("@{}\n-\n", open ? "1000200" : "1401200");
  }

  void add_comment(std::string_view comment) { text += fmt::format("@200\n-{}\n", fit(comment)); }

  std::string text;
  std::size_t longest_label = 0;

 private:
  /// The pane of names is as wide as the longest label. So a long path of the RTL's loses its
  /// prefixes, and then the scopes that follow the block's name and side.
  std::string fit(std::string_view label) {
    static const std::regex kPrefix(R"(\.(gen|i)_)");
    static const std::regex kThirdScope(R"(^([^.]+\.[^.]+\.)(~\.)?[^.~]+\.)");
    std::string fitted(label);
    if (fitted.size() > kLongestLabel) fitted = std::regex_replace(fitted, kPrefix, ".");
    while (fitted.size() > kLongestLabel && std::regex_search(fitted, kThirdScope)) {
      fitted = std::regex_replace(fitted, kThirdScope, "$1~.");
    }
    longest_label = std::max(longest_label, fitted.size());
    return fitted;
  }
};

/// It shows the whole span: GTKWave ignores a start that leaves less than a page. Sizes are pixels.
void write_window(const Waveform& waveform, std::size_t longest_label, bool with_tree,
                  std::ostream& out) {
  constexpr int kWindow = 1700;
  constexpr int kCharacter = 8;
  constexpr int kBorders = 50;
  const int tree = with_tree ? 280 : 50;
  const std::optional<Waveform::Focus>& focus = waveform.focus();
  const int values = focus ? 150 : 50;
  const int names = static_cast<int>(longest_label) * kCharacter + values;
  const auto [from, to] = waveform.span();
  // GTKWave draws 2 to the power of minus the zoom picoseconds in 200 pixels.
  const double zoom = -std::log2(static_cast<double>(std::max(to - from, kClockPeriod)) * 200 /
                                 (kWindow - tree - names - kBorders));
  fmt::print(out, "[timestart] {}\n[size] {} 940\n*{:.4f} {}\n", from, kWindow, zoom,
             focus ? std::to_string(focus->at) : "-1");
  fmt::print(out, "[treeopen] {}.\n[sst_expanded] {:d}\n[sst_width] {}\n[signals_width] {}\n",
             kTopScope, with_tree, tree, names);
}

}  // namespace

void write_save_file(const Waveform& waveform, const std::string& path, std::ostream& out) {
  const SignalTable& table = waveform.table();
  const std::vector<const Track*> focus = find_focus(waveform);
  Rows rows;
  for (const Track* track : focus) rows.add_trace(*track, track->name, true);
  if (!focus.empty()) rows.add_comment("");

  std::size_t traces = 0;
  std::size_t height = 0;
  for (const Group& group : make_groups(table, common_scopes(focus))) {
    if (traces >= kMostTraces) break;
    traces += group.tracks.size();
    const bool first = height == 0;
    height += group.tracks.size() + 2;
    rows.add_group(group, first || height <= kMostOpenRows);
  }
  const std::size_t all = std::count_if(table.tracks.begin(), table.tracks.end(),
                                        [](const Track& track) { return track.shown(); });
  if (all > traces) rows.add_comment(fmt::format("{} more signals are in the tree", all - traces));

  fmt::print(out, "{}\n", kSaveFileMark);
  if (path.find_first_of("\r\n") == std::string::npos) fmt::print(out, "[dumpfile] \"{}\"\n", path);
  write_window(waveform, rows.longest_label, all > traces, out);
  out << rows.text;
}

}  // namespace star
