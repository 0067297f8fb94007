#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "star/channel/link_config.h"
#include "star/channel/link_word.h"
#include "star/message/package.h"
#include "star/support/hints.h"
#include "star/support/zeroed_array.h"

namespace star {

/// The most credits that a VC can have: half the range of the link word's count.
inline constexpr unsigned kMaxCredits = 1U << (kCountBits - 1);

/// The sending half of flow control, for many ports: which VCs may send now.
class CreditGates {
 public:
  CreditGates(std::size_t ports, unsigned vcs, unsigned credits)
      : CreditGates(std::vector(ports, credits), vcs) {}

  /// With the credits of a VC, for each port.
  CreditGates(const std::vector<unsigned>& credits, unsigned vcs)
      : vcs_(vcs), ports_(credits.size()), counts_(credits.size() * vcs), spends_(credits.size()) {
    for (PortId port = 0; port < ports_.size(); ++port) {
      ports_[port].credits = ports_[port].limit = credits[port];
    }
  }

  /// What each VC has with none in use. It is the same at both ends of a link.
  unsigned credits(PortId port) const { return ports_[port].credits; }

  /// Credits aside. A port that is down takes everything, so that nothing waits behind it.
  bool takes_now(PortId port) const { return ports_[port].takes; }

  bool can_send(PortId port, unsigned vc) const { return !starved(port, vc) && takes_now(port); }

  /// Whether only a credit report can open the gate.
  bool starved(PortId port, unsigned vc) const { return in_use(port, vc) >= ports_[port].limit; }

  bool down(PortId port) const { return ports_[port].down; }

  unsigned available(PortId port, unsigned vc) const {
    return credits(port) - std::min(credits(port), in_use(port, vc));
  }

  /// The forms with no clock are for a port whose counts never need settling.
  void spend(PortId port, unsigned vc) { ++counts_[port * vcs_ + vc].spent; }

  /// At most once for a port and clock.
  void spend(PortId port, unsigned vc, Cycle now) {
    spend(port, vc);
    spends_[port] = name_of_spend(vc, now);
  }

  void update(PortId port, unsigned vc, std::uint16_t returned) {
    const bool watched = std::exchange(counts_[port * vcs_ + vc].returned, returned) >= kWatched;
    if (STAR_UNLIKELY(watched)) keep_watch(port, vc);
  }

  /// Takes a report, after this clock's spending. `settled` says that the far buffer is empty and
  /// that all sent before this clock has reached it: the counts must then agree, and are made to.
  /// That returns the credits of messages whose VC was miscorrected.
  void update(PortId port, unsigned vc, std::uint16_t returned, bool settled, Cycle now) {
    if (settled && spends_[port] != name_of_spend(vc, now)) {
      counts_[port * vcs_ + vc].spent = returned;
    }
    update(port, vc, returned);
  }

  /// Low while the channel core replays, or its resend queue is full.
  void set_ready(PortId port, bool ready) {
    Port& state = ports_[port];
    state.ready = ready;
    state.takes = ready || state.down;
  }

  void set_down(PortId port, bool down) {
    Port& state = ports_[port];
    state.down = down;
    state.takes = state.ready || down;
    state.limit = down ? kNoLimit : state.credits;
    for (unsigned vc = 0; watched_ != 0 && vc < vcs_; ++vc) {
      update(port, vc, wrap_count(counts_[port * vcs_ + vc].returned));
    }
  }

  /// Asks for a starved gate to be passed to take_opened() once it no longer is, so that what
  /// waits for it need not try in every clock.
  void watch(PortId port, unsigned vc) {
    std::uint16_t& returned = counts_[port * vcs_ + vc].returned;
    watched_ += static_cast<std::size_t>(returned < kWatched);
    returned |= kWatched;
  }

  bool any_watched() const { return watched_ != 0; }

  /// Calls `visit(port, vc)`.
  template <typename Visit>
  void take_opened(Visit&& visit) {
    for (const auto& [port, vc] : opened_) visit(port, vc);
    watched_ -= opened_.size();
    opened_.clear();
  }

 private:
  static constexpr std::uint16_t kWatched = 1U << kCountBits;
  static constexpr std::uint16_t kNoLimit = 1U << kCountBits;

  struct Port {
    std::uint16_t credits = 0;
    std::uint16_t limit =
        0;  ///< This and the next follow from the rest, and spare each bid a test.
    bool takes = true;
    bool ready = true;
    bool down = false;
  };
  struct Counts {
    std::uint16_t spent;
    std::uint16_t returned;  ///< With kWatched above the count.
  };

  static std::uint64_t name_of_spend(unsigned vc, Cycle now) { return (now + 1) * kMaxVcs + vc; }

  [[gnu::noinline]] void keep_watch(PortId port, unsigned vc) {
    if (starved(port, vc)) {
      counts_[port * vcs_ + vc].returned |= kWatched;
    } else {
      opened_.emplace_back(port, vc);
    }
  }

  /// A surplus wraps to a large number, which shuts the gate until the counts settle.
  unsigned in_use(PortId port, unsigned vc) const {
    const Counts& counts = counts_[port * vcs_ + vc];
    return wrap_count(counts.spent - counts.returned);
  }

  std::size_t vcs_;
  std::vector<Port> ports_;
  ZeroedArray<Counts> counts_;
  ZeroedArray<std::uint64_t> spends_;  ///< The latest of each port.
  std::vector<std::pair<PortId, unsigned>> opened_;
  std::size_t watched_ = 0;  ///< Those in `opened_` too.
};

}  // namespace star
