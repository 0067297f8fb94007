#include "platform/rtl/swapped_router.h"

#include <algorithm>
#include <numeric>

#include "star/fabric/fabric.h"

#include "platform/rtl/pin_values.h"

namespace star {
namespace {

/// Enough to write the table, to count a drop, and to report every VC's change and then repeat it.
constexpr Cycle kClocksToRest = 2 * kMaxVcs + 8;

}  // namespace

SwappedRouter::SwappedRouter(Fabric& fabric, unsigned router, const std::string& name)
    : vcs_(fabric.config().router.vcs),
      packet_timeout_(fabric.config().router.packet_timeout),
      block_(fabric, router, name),
      doze_(std::lcm(packet_timeout_, vcs_)),
      memories_(block_.ports().size()) {
  fabric.stand_ins().replace(block_.bundles(), *this);
  doze_.stay_awake(kClocksToRest);
}

Cycle SwappedRouter::next_clock(Cycle now) const { return doze_.awake(now) ? now : kNever; }

void SwappedRouter::clock(Cycle now) {
  now_ = now;
  if (note_inputs() || counts_.held != 0) {
    last_news_ = now;
    doze_.stay_awake(now + kClocksToRest);
  }
  // A packet that is left open is closed at the second timeout.
  if (!doze_.awake(now + 1) && now < last_news_ + 2 * packet_timeout_ + kClocksToRest &&
      std::any_of(memories_.begin(), memories_.end(),
                  [](const Memory& memory) { return memory.open_vcs != 0; })) {
    doze_.stay_awake(now + 2);
  }
  if (!doze_.awake(now)) {
    for (std::size_t i = 0; i < memories_.size(); ++i) {
      block_.ports()[i].signals->reported = memories_[i].reported.on((now + 1) % vcs_);
    }
    return;
  }
  block_.take_nothing();
  doze_.catch_up(now, [this](Cycle missed) { step(missed); });
  block_.take_signals();
  step(now);
  block_.sample();
  give_outputs();
  count_defences();
}

/// Says whether any is news.
bool SwappedRouter::note_inputs() {
  bool news = false;
  for (std::size_t i = 0; i < memories_.size(); ++i) {
    const PortSignals& signals = *block_.ports()[i].signals;
    Memory& memory = memories_[i];
    const unsigned levels =
        (signals.ready ? 1 : 0) | (signals.down ? 2 : 0) | (signals.input_down ? 4 : 0);
    news |= std::exchange(memory.levels, levels) != levels;
    if (signals.heard) {
      news |= memory.heard.is_news(*signals.heard);
      memory.heard.note(*signals.heard);
    }
    if (!signals.accepted) continue;
    news = true;
    ++arrivals_;
    const Context context = signals.accepted->context;
    const std::uint32_t vc = 1U << kDefaultLayout.vc.of(context);
    memory.open_vcs =
        kDefaultLayout.last.set_in(context) ? memory.open_vcs & ~vc : memory.open_vcs | vc;
  }
  return news;
}

void SwappedRouter::step(Cycle now) {
  block_.drive(now);
  block_.rise();
}

/// After the edge, the pins show this clock's grants.
void SwappedRouter::give_outputs() {
  const SwitchPins& pins = block_.pins();
  for (std::size_t i = 0; i < memories_.size(); ++i) {
    const auto& [id, lane, signals] = block_.ports()[i];
    signals->granted = package_on(pins.out_valid_o, pins.out_package_o, lane);
    signals->reported =
        credit_on(pins.in_credit_count_o, pins.in_credit_vc_o, pins.in_credit_empty_o, lane);
    memories_[i].reported.note(signals->reported);
    if (!signals->granted) continue;
    ++counts_.traversals;
    memories_[i].heard.forget(kDefaultLayout.vc.of(signals->granted->context));
  }
}

void SwappedRouter::count_defences() {
  std::uint64_t gone = counts_.traversals;
  for (std::size_t defence = 0; defence < kDefences; ++defence) {
    for (unsigned plane = 0; plane < SwitchPins::kPlanes; ++plane) {
      const auto count =
          static_cast<std::uint16_t>(number_on(block_.pins().counters[defence], plane));
      counts_.defences[defence] +=
          static_cast<std::uint16_t>(count - std::exchange(counters_[defence][plane], count));
    }
    if (static_cast<Defence>(defence) != Defence::kClosedPacket) gone += counts_.defences[defence];
  }
  // Faulty RTL may make messages up.
  counts_.held = arrivals_ - std::min(arrivals_, gone);
}

/// The counters lag by a clock.
void SwappedRouter::finish() {
  block_.take_nothing();
  step(now_ + 1);
  block_.sample();
  count_defences();
}

}  // namespace star
