#include "star/trace/waveform.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include <boost/algorithm/string/split.hpp>
#include <fmt/core.h>

namespace star {
namespace {

constexpr const char* kTopScope = "starvp.";

/// VCD names a signal by a short string of printable characters.
std::string code_for(std::size_t index) {
  constexpr std::size_t kPrintable = '~' - '!' + 1;
  std::string code;
  do {
    code += static_cast<char>('!' + index % kPrintable);
    index /= kPrintable;
  } while (index != 0);
  return code;
}

}  // namespace

Waveform::Waveform(std::ostream& out, const std::vector<std::string>& globs) : out_(out) {
  for (std::string glob : globs) {
    if (glob.rfind(kTopScope, 0) == 0) {
      glob.erase(0, std::strlen(kTopScope));  // As a viewer shows it.
    }
    globs_.push_back({glob, glob + ".*"});
  }
}

bool Waveform::selects(const std::string& name) {
  bool selected = globs_.empty();
  for (Glob& glob : globs_) {
    if (fnmatch(glob.pattern.c_str(), name.c_str(), 0) == 0 ||
        fnmatch(glob.below.c_str(), name.c_str(), 0) == 0) {
      selected = glob.matched = true;
    }
  }
  return selected;
}

Waveform::Signal Waveform::declare(const std::string& name, unsigned width) {
  if (!selects(name)) return {};
  if (signals_.size() == kMaxSignals) {
    throw std::invalid_argument(fmt::format(
        "the waveform would have more than {} signals; choose some with --trace", kMaxSignals));
  }
  signals_.push_back({name, code_for(signals_.size()), width});
  return {static_cast<std::uint32_t>(signals_.size() - 1)};
}

void Waveform::start() {
  for (const Glob& glob : globs_) {
    if (glob.matched) continue;
    throw std::invalid_argument(fmt::format(
        "--trace '{}' matches no signal; names look like node0-router3.ch0.omb.valid and "
        "router3.ch0.switch.in0_node0.valid",
        glob.pattern));
  }
  write_definitions();
  out_ << "$enddefinitions $end\n#0\n$dumpvars\n";
  for (const State& signal : signals_) write_value(signal);
  out_ << "$end\n";
}

void Waveform::write_definitions() {
  // A stable sort gathers each scope's signals, and keeps the order within it.
  std::vector<std::pair<std::vector<std::string>, const State*>> entries;
  for (const State& signal : signals_) {
    std::vector<std::string>& scopes =
        entries.emplace_back(std::vector<std::string>(), &signal).first;
    boost::split(scopes, kTopScope + signal.name, [](char c) { return c == '.'; });
    scopes.pop_back();
  }
  std::stable_sort(entries.begin(), entries.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });

  out_ << "$version starvp $end\n$timescale 1ps $end\n";
  std::vector<std::string> open;
  const auto enter = [&](const std::vector<std::string>& scopes) {
    auto [stale, fresh] = std::mismatch(open.begin(), open.end(), scopes.begin(), scopes.end());
    for (; stale != open.end(); ++stale) out_ << "$upscope $end\n";
    for (; fresh != scopes.end(); ++fresh) out_ << "$scope module " << *fresh << " $end\n";
    open = scopes;
  };
  for (const auto& [scopes, signal] : entries) {
    enter(scopes);
    out_ << fmt::format("$var wire {} {} {}{} $end\n", signal->width, signal->code,
                        signal->name.substr(signal->name.rfind('.') + 1),
                        signal->width == 1 ? "" : fmt::format(" [{}:0]", signal->width - 1));
  }
  enter({});
}

void Waveform::set(Signal signal, Time at, const Value& value) {
  if (signal) pending_[at].changes.emplace_back(signal.index, value);
}

void Waveform::pulse(Signal signal, Time at, const Value& value) {
  if (!signal) return;
  set(signal, at, value);
  pending_[at + kClockPeriod].pulse_ends.push_back(signal.index);
}

void Waveform::flush(Time before) {
  while (!pending_.empty() && pending_.begin()->first < before) {
    write_moment(pending_.begin()->first, pending_.begin()->second);
    pending_.erase(pending_.begin());
  }
}

void Waveform::finish(Time end) {
  flush(kNever);
  write_time(end);
}

void Waveform::write_moment(Time at, const Moment& moment) {
  for (const std::uint32_t index : moment.pulse_ends) signals_[index].latest = {};
  for (const auto& [index, value] : moment.changes) signals_[index].latest = value;
  const auto write_if_changed = [&](State& signal) {
    if (signal.latest == signal.written) return;
    signal.written = signal.latest;
    write_time(at);
    write_value(signal);
  };
  for (const std::uint32_t index : moment.pulse_ends) write_if_changed(signals_[index]);
  for (const auto& change : moment.changes) write_if_changed(signals_[change.first]);
}

void Waveform::write_time(Time at) {
  if (at <= written_time_) return;
  written_time_ = at;
  out_ << '#' << at << '\n';
}

void Waveform::write_value(const State& signal) {
  const auto digit = [&](unsigned bit) {
    return static_cast<char>('0' + (signal.written[bit / 64] >> (bit % 64) & 1));
  };
  std::string line;
  if (signal.width == 1) {
    line += digit(0);
  } else {
    unsigned bits = signal.width;
    while (bits > 1 && digit(bits - 1) == '0') --bits;
    line += 'b';
    while (bits != 0) line += digit(--bits);
    line += ' ';
  }
  out_ << line << signal.code << '\n';
}

}  // namespace star
