#pragma once

#include <deque>
#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "platform/timeline/nic_tracks.h"
#include "platform/timeline/rank_tracks.h"

namespace star {

/// A run's Portals calls, NIC units and messages, as a trace for Perfetto.
class Timeline : public CallSink {
 public:
  /// The NICs, by node, must outlive this. Throws std::invalid_argument if there are none.
  Timeline(std::ostream& out, TimeSpan span, const std::vector<Nic*>& nics);

  void take(unsigned rank, const CallMark& mark) override { tracks_of(rank).take(mark); }

  /// Ends the file, and says what it holds.
  std::string finish(Time end);

 private:
  RankTracks& tracks_of(unsigned rank);

  const unsigned ranks_per_node_;
  TraceEvents events_;
  MessageTrails trails_;
  std::map<unsigned, RankTracks> ranks_;
  std::deque<NicTracks> nics_;
};

}  // namespace star
