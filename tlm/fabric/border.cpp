#include "star/fabric/border.h"

#include <algorithm>
#include <map>
#include <type_traits>

#include "star/fabric/link_plan.h"

namespace star {
namespace {

std::vector<LinkTiming> timings_of(const std::vector<LinkConfig>& kinds) {
  return {kinds.begin(), kinds.end()};
}

/// The clocks from when an item is due until the package in it has arrived; zero if it has none.
template <typename Item>
Cycle clocks_to_arrive(const Item& item, const ContextLayout& layout, const LinkTiming& timing) {
  if constexpr (std::is_same_v<Item, PortSlot>) {
    if (item.slot.link_word != FiberSlot::kNoLinkWord) return 0;
    Message sent = item.slot.message;
    sent ^= item.slot.errors;
    return layout.valid.set_in(decode(sent).package.context) ? 2 + timing.hold : 0;
  } else {
    return std::is_same_v<Item, LinkState::Transfer> ? 1 : 0;
  }
}

}  // namespace

class Border::AnyLine {
 public:
  virtual ~AnyLine() = default;
  virtual void pack(unsigned to, Parcel& parcel) = 0;
  virtual void unpack(Parcel& parcel) = 0;
};

/// What is kept beside one delay line.
template <typename Item>
class Border::Line : public AnyLine {
 public:
  /// The line has what was delivered and is not yet due, and behind that what was sent.
  Cycle collect(DelayLine<Item>& line, Cycle now, const std::vector<FarEnd>& far_ends) {
    coming_.erase(coming_.begin(),
                  std::partition_point(coming_.begin(), coming_.end(),
                                       [=](const auto& e) { return e.due < now; }));
    known_ = coming_.size();
    Cycle first = kNever;
    std::size_t to_skip = known_;
    line.take_all([&](Cycle due, const Item& item) {
      if (to_skip != 0) return void(--to_skip);
      const FarEnd far = far_ends[item.port];
      if (far.partition >= leaving_.size()) leaving_.resize(far.partition + 1);
      leaving_[far.partition].push_back({due, item});
      leaving_[far.partition].back().item.port = far.port;
      first = std::min(first, due);
    });
    return first;
  }

  void pack(unsigned to, Parcel& parcel) override {
    if (to >= leaving_.size()) leaving_.resize(to + 1);
    parcel.put(leaving_[to]);
    leaving_[to].clear();
  }

  void unpack(Parcel& parcel) override {
    parcel.take(received_);
    coming_.insert(coming_.end(), received_.begin(), received_.end());
    std::inplace_merge(coming_.begin(), coming_.end() - received_.size(), coming_.end(),
                       [](const Entry& a, const Entry& b) { return a.due < b.due; });
  }

  Cycle deliver(DelayLine<Item>& line, const ContextLayout& layout, const LinkTiming& timing) {
    for (const auto& [due, item] : coming_) line.push(due) = item;
    if (coming_.size() == known_) return 0;
    for (auto entry = coming_.rbegin(); entry != coming_.rend(); ++entry) {
      if (const Cycle more = clocks_to_arrive(entry->item, layout, timing))
        return entry->due + more;
    }
    return 0;
  }

 private:
  struct Entry {
    Cycle due;
    Item item;
  };

  std::vector<std::vector<Entry>> leaving_;  ///< By partition.
  std::vector<Entry> received_;
  std::vector<Entry> coming_;  ///< In order of time.
  std::size_t known_ = 0;      ///< How many of those had come before this exchange.
};

/// Calls `visit(kept, line, timing)` for each delay line of the border.
template <typename Visit>
void Border::visit_lines(Visit&& visit) {
  std::size_t number = 0;
  for (unsigned kind = 0; kind < timings_.size(); ++kind) {
    links_.visit_lines(first_kind_ + kind, [&](auto& line) {
      using Kept = Line<std::decay_t<decltype(line.push(0))>>;
      if (number == lines_.size()) lines_.push_back(std::make_unique<Kept>());
      visit(static_cast<Kept&>(*lines_[number++]), line, timings_[kind]);
    });
  }
}

Border::Border(const FabricConfig& config, const PortMap& ports, Links& links)
    : links_(links),
      layout_(config.context),
      first_kind_(config.link_kinds().size()),
      timings_(timings_of(border_kinds(config))),
      far_ends_(ports.size_with_spares()) {
  for (const LinkTiming& timing : timings_) lookahead_ = std::min(lookahead_, timing.to_decoder());
  find_far_ends(config, ports);
}

Border::~Border() = default;

void Border::find_far_ends(const FabricConfig& config, const PortMap& ports) {
  const Share& share = config.share;
  std::map<unsigned, std::vector<const Direction*>> leaving;
  for (const Direction& direction : config.topology.directions) {
    if (share.has(direction.from) && !share.has(direction.to)) {
      leaving[share.owner(direction.to)].push_back(&direction);
    }
  }
  for (const auto& [partition, directions] : leaving) {
    const PortMap theirs(config.topology, ports.channels(), Share(partition, share.owners()));
    for (const Direction* direction : directions) {
      for (unsigned channel = 0; channel < config.link.physical_channels(); ++channel) {
        far_ends_[ports.port(direction->from, channel)] = {partition,
                                                           theirs.port(direction->to, channel)};
      }
    }
  }
}

Cycle Border::collect(Cycle now) {
  Cycle first = kNever;
  visit_lines([&](auto& kept, auto& line, const LinkTiming& /*timing*/) {
    first = std::min(first, kept.collect(line, now, far_ends_));
  });
  return first;
}

void Border::pack(unsigned to, Parcel& parcel) {
  for (const auto& line : lines_) line->pack(to, parcel);
}

void Border::unpack(Parcel& parcel) {
  for (const auto& line : lines_) line->unpack(parcel);
}

Cycle Border::deliver() {
  Cycle last = 0;
  visit_lines([&](auto& kept, auto& line, const LinkTiming& timing) {
    last = std::max(last, kept.deliver(line, layout_, timing));
  });
  return last;
}

}  // namespace star
