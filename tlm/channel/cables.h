#pragma once

#include <algorithm>
#include <deque>
#include <map>

#include "star/channel/bundle_map.h"
#include "star/channel/fiber_slot.h"
#include "star/support/delay_line.h"

namespace star {

/// The slots that are in flight, and those that leave or enter at a cut.
class Cables {
 public:
  Cables(const BundleMap& map, Cycle flight) : map_(map), flight_(flight) {}

  /// `port` is the sending end of a physical channel.
  void send(PortId port, const FiberSlot& slot) {
    if (map_[port].cut) return outbox_.push_back({port, slot});
    line_of(slot).inside.push(slot.entered + flight_) = {map_[port].peer, slot};
  }

  /// What the cut ends have sent, in order of time, for the caller to take away.
  std::deque<PortSlot>& outbox() { return outbox_; }

  /// Brings a slot to a cut end. Gives false if it would arrive before clock `now`.
  bool bring(const PortSlot& arrival, Cycle now) {
    const Cycle due = arrival.slot.entered + flight_;
    if (due >= now) line_of(arrival.slot).brought.emplace(due, arrival);
    return due >= now;
  }

  Cycle next_message() const { return messages_.next_due(); }
  Cycle next_word() const { return words_.next_due(); }

  /// Each calls `visit(slot)` for what reaches a decoder now, with the port of the receiving end.
  template <typename Visit>
  void take_messages(Cycle now, Visit&& visit) {
    messages_.drain(now, visit);
  }
  template <typename Visit>
  void take_words(Cycle now, Visit&& visit) {
    words_.drain(now, visit);
  }

 private:
  struct Line {
    DelayLine<PortSlot> inside;
    std::multimap<Cycle, PortSlot> brought;

    Cycle next_due() const {
      return std::min(inside.next_due(), brought.empty() ? kNever : brought.begin()->first);
    }

    template <typename Visit>
    void drain(Cycle now, Visit& visit) {
      inside.drain(now, visit);
      while (next_due() == now) visit(brought.extract(brought.begin()).mapped());
    }
  };

  Line& line_of(const FiberSlot& slot) {
    return slot.link_word == FiberSlot::kNoLinkWord ? messages_ : words_;
  }

  const BundleMap& map_;
  const Cycle flight_;
  Line messages_;
  Line words_;
  std::deque<PortSlot> outbox_;
};

}  // namespace star
