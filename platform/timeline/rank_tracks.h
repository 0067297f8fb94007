#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platform/host/call_log.h"
#include "platform/timeline/trace_events.h"

namespace star {

/// A track for each of a rank's threads, with a slice for each call and one for a run of calls that
/// found nothing.
class RankTracks {
 public:
  /// The tracks of a node's NIC come from this place on.
  static constexpr unsigned kPlaces = 1 << 20;

  RankTracks(TraceEvents& events, NodeId node, unsigned rank, unsigned slot)
      : events_(events), node_(node), rank_(rank), slot_(slot) {}

  void take(const CallMark& mark);

  /// The call that made the oldest post which has not been asked for yet.
  std::optional<TraceEvents::Anchor> next_post();

  /// Calls that never returned last until `end`.
  void finish(Time end);

 private:
  struct Call {
    std::string name;
    Time start;
    bool has_looked = false;
    unsigned posts = 0;
  };

  struct Polls {
    std::vector<std::string> names;
    Time start;
    Time end;
    bool several = false;
  };

  struct Thread {
    TraceEvents::Track track;
    Time drawn_until = 0;
    std::optional<Call> call{};
    std::optional<Polls> polls{};
  };

  Thread& thread_of(std::int32_t id);
  void end_call(Thread& thread, Time end, bool fruitless);
  void add_poll(Thread& thread, const Call& call, Time end);
  void end_polls(Thread& thread, Time latest);
  std::optional<TraceEvents::Anchor> draw(Thread& thread, const std::string& name, Time start,
                                          Time end);

  TraceEvents& events_;
  const NodeId node_;
  const unsigned rank_;
  const unsigned slot_;
  std::map<std::int32_t, Thread> threads_;
  std::deque<std::optional<TraceEvents::Anchor>> posts_;
};

}  // namespace star
