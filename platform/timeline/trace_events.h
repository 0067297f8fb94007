#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "star/message/package.h"
#include "star/trace/wave_window.h"

namespace star {

/// Writes Chrome's trace-event JSON as events come, in any order of time. A node is a process
/// there, and a track a thread. Times are cut to whole nanoseconds, as Perfetto has them. Names
/// must need no escaping.
class TraceEvents {
 public:
  /// It is named in the file once it is used. Tracks are shown in the order of their `place`.
  struct Track {
    NodeId node;
    std::string name;
    unsigned place;
    unsigned id = 0;
  };

  /// The start of a slice that is in the file.
  struct Anchor {
    NodeId node;
    unsigned track;
    Time at;
  };

  TraceEvents(std::ostream& out, TimeSpan span);

  bool keeps(Time from, Time until) const { return from <= span_.to && until >= span_.from; }

  /// Cut to the span; nothing if it lies outside. `details` are the members of a JSON object.
  std::optional<Anchor> slice(Track& track, std::string_view name, Time from, Time until,
                              std::string_view details = "");

  /// For work that overlaps other work of its name.
  void overlapping_slice(NodeId node, std::string_view name, Time from, Time until,
                         std::string_view details);

  void counter(NodeId node, std::string_view name, Time at, std::uint64_t value);
  void arrow(const std::optional<Anchor>& from, const std::optional<Anchor>& to);

  /// Ends the file, and says what it holds.
  std::string finish();

 private:
  template <typename... Values>
  void write(fmt::format_string<Values...> format, Values&&... values);
  void name_node(NodeId node);
  void flush();

  std::ostream& out_;
  const TimeSpan span_;
  fmt::memory_buffer buffer_;
  std::vector<bool> named_;
  unsigned last_track_ = kMaxNodes;  ///< A thread with a process's number would be its main one.
  std::uint64_t slices_ = 0;
  std::uint64_t arrows_ = 0;
};

}  // namespace star
