#include "platform/timeline/trace_events.h"

#include <algorithm>
#include <utility>

#include "star/support/stop_request.h"

namespace star {
namespace {

constexpr std::size_t kBufferBytes = 1 << 16;

/// Formats as the file's microseconds.
struct Nanoseconds {
  std::uint64_t count;
};

Nanoseconds whole(Time time) { return {time / kNanosecond}; }

/// Perfetto keeps process 0 for the idle task.
unsigned process_of(NodeId node) { return node + 1; }

}  // namespace
}  // namespace star

template <>
struct fmt::formatter<star::Nanoseconds> : formatter<std::uint64_t> {
  static auto format(star::Nanoseconds time, format_context& context) {
    return fmt::format_to(context.out(), "{}.{:03}", time.count / 1000, time.count % 1000);
  }
};

namespace star {

TraceEvents::TraceEvents(std::ostream& out, TimeSpan span) : out_(out), span_(span) {
  out_ << R"({"traceEvents":[)";
}

template <typename... Values>
void TraceEvents::write(fmt::format_string<Values...> format, Values&&... values) {
  // Every file starts with the name of a node.
  buffer_.append(std::string_view(named_.empty() ? "\n{" : ",\n{"));
  fmt::format_to(fmt::appender(buffer_), format, std::forward<Values>(values)...);
  buffer_.push_back('}');
  if (buffer_.size() >= kBufferBytes) flush();
}

void TraceEvents::flush() {
  out_.write(buffer_.data(), buffer_.size());
  buffer_.clear();
}

void TraceEvents::name_node(NodeId node) {
  if (node < named_.size() && named_[node]) return;
  write(R"("ph":"M","pid":{},"name":"process_name","args":{{"name":"node{}"}})", process_of(node),
        node);
  named_.resize(std::max<std::size_t>(named_.size(), node + 1));
  named_[node] = true;
  write(R"("ph":"M","pid":{},"name":"process_sort_index","args":{{"sort_index":{}}})",
        process_of(node), node);
}

std::optional<TraceEvents::Anchor> TraceEvents::slice(Track& track, std::string_view name,
                                                      Time from, Time until,
                                                      std::string_view details) {
  if (!keeps(from, until)) return std::nullopt;
  const unsigned process = process_of(track.node);
  if (track.id == 0) {
    name_node(track.node);
    track.id = ++last_track_;
    write(R"("ph":"M","pid":{},"tid":{},"name":"thread_name","args":{{"name":"{}"}})", process,
          track.id, track.name);
    write(R"("ph":"M","pid":{},"tid":{},"name":"thread_sort_index","args":{{"sort_index":{}}})",
          process, track.id, track.place);
  }
  from = std::max(from, span_.from);
  const Nanoseconds length{whole(std::min(until, span_.to)).count - whole(from).count};
  write(R"("ph":"X","pid":{},"tid":{},"ts":{},"dur":{},"name":"{}","args":{{{}}})", process,
        track.id, whole(from), length, name, details);
  ++slices_;
  return Anchor{track.node, track.id, from};
}

void TraceEvents::overlapping_slice(NodeId node, std::string_view name, Time from, Time until,
                                    std::string_view details) {
  if (!keeps(from, until)) return;
  name_node(node);
  ++slices_;
  const auto end = [&](char phase, Time at, std::string_view members) {
    write(R"("ph":"{0}","pid":{1},"tid":{1},"ts":{2},"cat":"message","name":"{3}","id":{4},)"
          R"("args":{{{5}}})",
          phase, process_of(node), whole(at), name, slices_, members);
  };
  end('b', std::max(from, span_.from), details);
  end('e', std::min(until, span_.to), "");
}

void TraceEvents::counter(NodeId node, std::string_view name, Time at, std::uint64_t value) {
  if (!span_.holds(at)) return;
  name_node(node);
  write(R"("ph":"C","pid":{0},"tid":{0},"ts":{1},"name":"{2}","args":{{"count":{3}}})",
        process_of(node), whole(at), name, value);
}

void TraceEvents::arrow(const std::optional<Anchor>& from, const std::optional<Anchor>& to) {
  if (!from || !to) return;
  ++arrows_;
  const auto end = [&](const char* phase, const Anchor& anchor) {
    write(R"("ph":{},"pid":{},"tid":{},"ts":{},"cat":"message","name":"message","id":{})", phase,
          process_of(anchor.node), anchor.track, whole(anchor.at), arrows_);
  };
  end(R"("s")", *from);
  end(R"("f","bp":"e")", *to);
}

std::string TraceEvents::finish() {
  flush();
  out_ << "\n]" << (StopRequest::made() ? R"(,"otherData":{"partial":true})" : "") << "}\n";
  return fmt::format("{} slices and {} arrows", slices_, arrows_);
}

}  // namespace star
