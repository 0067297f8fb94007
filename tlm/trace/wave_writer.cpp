#include "star/trace/wave_writer.h"

#include <algorithm>
#include <map>
#include <vector>

#include <boost/algorithm/string/split.hpp>

namespace star {

void WaveWriter::begin(const SignalTable& table, Time at, const std::uint64_t* values) {
  table_ = &table;
  now_ = at;
  define_all();
  begin_values(at);
  for (std::uint32_t track = 0; track < table.tracks.size(); ++track) {
    if (table.tracks[track].shown()) change(at, track, values + table.tracks[track].offset);
  }
  end_first_values();
}

void WaveWriter::define_all() {
  using Path = std::vector<std::string>;
  std::map<std::string_view, std::vector<std::uint32_t>> by_scope;
  for (std::uint32_t index = 0; index < table_->tracks.size(); ++index) {
    if (table_->tracks[index].shown()) by_scope[table_->tracks[index].scope()].push_back(index);
  }
  // Sorted part by part, each scope comes together with those within it.
  std::map<Path, std::string_view> scopes;
  for (const auto& [scope, tracks] : by_scope) {
    Path path;
    if (!scope.empty()) boost::split(path, scope, [](char c) { return c == '.'; });
    path.insert(path.begin(), kTopScope);
    scopes.emplace(std::move(path), scope);
  }

  Path open;
  const auto enter = [&](const Path& path) {
    auto [stale, fresh] = std::mismatch(open.begin(), open.end(), path.begin(), path.end());
    for (; stale != open.end(); ++stale) leave_scope();
    for (; fresh != path.end(); ++fresh) enter_scope(*fresh);
    open = path;
  };
  for (const auto& [path, scope] : scopes) {
    enter(path);
    for (const std::uint32_t index : by_scope[scope]) {
      const std::string range = table_->tracks[index].range();
      define(index, std::string(table_->tracks[index].leaf()) + (range.empty() ? "" : " ") + range);
    }
  }
  enter({});
}

void WaveWriter::change(Time at, std::uint32_t track, const std::uint64_t* value) {
  advance(at);
  const Track& shape = table_->tracks[track];
  if (shape.states) {
    const StateNames& names = *shape.states;
    return write_state(track, *value < names.size() ? names[*value] : std::to_string(*value));
  }
  digits_.resize(shape.width);
  for (unsigned bit = 0; bit < shape.width; ++bit) {
    digits_[shape.width - 1 - bit] = static_cast<char>('0' + (value[bit / 64] >> (bit % 64) & 1));
  }
  write_bits(track, digits_);
}

void WaveWriter::end(Time at) {
  advance(at);
  close();
}

void WaveWriter::advance(Time at) {
  if (at <= now_) return;
  now_ = at;
  write_time(at);
}

}  // namespace star
