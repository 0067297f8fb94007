#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "star/channel/bundle_map.h"
#include "star/channel/fiber_slot.h"
#include "star/support/delay_lines.h"
#include "star/support/ring.h"

namespace star {

/// The slots that are in flight, and those that leave or enter at a cut.
class Cables {
 public:
  /// With the flight of each kind of link.
  Cables(const BundleMap& map, std::vector<Cycle> flights)
      : map_(map), flights_(std::move(flights)) {}

  /// `port` is the sending end of a physical channel.
  void send_message(PortId port, Cycle entered, const Message& message, const Message& errors,
                    unsigned fibers, LaneHealth lanes) {
    leaving(messages_, port, entered).hold_message(entered, message, errors, fibers, lanes);
  }
  void send_word(PortId port, Cycle entered, std::uint64_t word, unsigned fibers) {
    leaving(words_, port, entered).hold_word(entered, word, fibers);
  }

  /// What the cut ends have sent, in order of time, for the caller to take away.
  Ring<PortSlot>& outbox() { return outbox_; }

  /// Brings a slot to a cut end. Gives false if it would arrive before clock `now`.
  bool bring(const PortSlot& arrival, Cycle now) {
    const Cycle due = arrival.slot.entered + flight_to(arrival.port);
    Line& line = arrival.slot.link_word == FiberSlot::kNoLinkWord ? messages_ : words_;
    if (due >= now) line.bring(arrival.port, due) = arrival.slot;
    return due >= now;
  }

  /// The same, for what cannot be late.
  void bring_message(PortId port, Cycle entered, const Message& message, const Message& errors,
                     unsigned fibers) {
    messages_.bring(port, entered + flight_to(port)).hold_message(entered, message, errors, fibers);
  }
  void bring_word(PortId port, Cycle entered, std::uint64_t word, unsigned fibers) {
    words_.bring(port, entered + flight_to(port)).hold_word(entered, word, fibers);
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

  template <typename Visit>
  void visit_lines(unsigned kind, Visit&& visit) {
    messages_.inside.edit(kind, visit);
    words_.inside.edit(kind, visit);
  }

 private:
  struct Line {
    DelayLines<PortSlot> inside;
    DelayLine<PortSlot> brought{};
    std::multimap<Cycle, PortSlot> brought_out_of_order{};
    Cycle latest_brought = 0;

    FiberSlot& bring(PortId port, Cycle due) {
      PortSlot& place = due < latest_brought ? brought_out_of_order.emplace(due, PortSlot())->second
                                             : brought.push(latest_brought = due);
      place.port = port;
      return place.slot;
    }

    Cycle next_due() const {
      return std::min(
          {inside.next_due(), brought.next_due(),
           brought_out_of_order.empty() ? kNever : brought_out_of_order.begin()->first});
    }

    template <typename Visit>
    void drain(Cycle now, Visit& visit) {
      inside.drain(now, visit);
      brought.drain(now, visit);
      while (!brought_out_of_order.empty() && brought_out_of_order.begin()->first == now) {
        visit(brought_out_of_order.extract(brought_out_of_order.begin()).mapped());
      }
    }
  };

  Cycle flight_to(PortId port) const { return flights_[map_[port].kind]; }

  FiberSlot& leaving(Line& line, PortId port, Cycle entered) {
    const bool cut = map_[port].cut;
    const unsigned kind = map_[port].kind;
    PortSlot& place = cut ? outbox_.push() : line.inside.push(kind, entered + flights_[kind]);
    place.port = cut ? port : map_[port].peer;
    return place.slot;
  }

  const BundleMap& map_;
  const std::vector<Cycle> flights_;
  Line messages_{DelayLines<PortSlot>(flights_.size())};
  Line words_{DelayLines<PortSlot>(flights_.size())};
  Ring<PortSlot> outbox_;
};

}  // namespace star
