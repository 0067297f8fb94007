#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "star/channel/link_config.h"
#include "star/channel/link_word.h"
#include "star/support/hints.h"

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
      : vcs_(vcs), ports_(credits.size()), counts_(credits.size() * vcs) {
    for (PortId port = 0; port < ports_.size(); ++port) ports_[port].credits = credits[port];
  }

  /// What each VC has with none in use. It is the same at both ends of a link.
  unsigned credits(PortId port) const { return ports_[port].credits; }

  /// Credits aside. A port that is down takes everything, so that nothing waits behind it.
  bool takes_now(PortId port) const {
    const Port& state = ports_[port];
    return state.ready | state.down;
  }

  bool can_send(PortId port, unsigned vc) const { return !starved(port, vc) && takes_now(port); }

  /// Whether only a credit report can open the gate.
  bool starved(PortId port, unsigned vc) const {
    return in_use(port, vc) >= credits(port) && !down(port);
  }

  bool down(PortId port) const { return ports_[port].down; }

  unsigned available(PortId port, unsigned vc) const {
    return credits(port) - std::min(credits(port), in_use(port, vc));
  }

  void spend(PortId port, unsigned vc, Cycle now) {
    Counts& counts = counts_[port * vcs_ + vc];
    ++counts.spent;
    counts.spent_at = now;
  }

  /// Takes a report, after this clock's spending. `settled` says that the far buffer is empty and
  /// that all sent before this clock has reached it: the counts must then agree, and are made to.
  /// That returns the credits of messages whose VC was miscorrected.
  void update(PortId port, unsigned vc, std::uint16_t returned, bool settled, Cycle now) {
    Counts& counts = counts_[port * vcs_ + vc];
    counts.returned = returned;
    // One rare branch; as two conditions, the first could not be predicted.
    const unsigned astray = in_use(port, vc) & (0U - static_cast<unsigned>(settled));
    if (STAR_UNLIKELY(astray != 0) && counts.spent_at != now) {
      counts.spent = returned;
    }
    if (STAR_UNLIKELY(counts.watched)) check_watch(port, vc);
  }

  /// Low while the channel core replays, or its resend queue is full.
  void set_ready(PortId port, bool ready) { ports_[port].ready = ready; }

  void set_down(PortId port, bool down) {
    ports_[port].down = down;
    for (unsigned vc = 0; vc < vcs_; ++vc) check_watch(port, vc);
  }

  /// Asks for a starved gate to be passed to take_opened() once it no longer is, so that what
  /// waits for it need not try in every clock.
  void watch(PortId port, unsigned vc) {
    watched_ += static_cast<std::size_t>(!std::exchange(counts_[port * vcs_ + vc].watched, true));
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
  struct Port {
    bool ready = true;
    bool down = false;
    std::uint16_t credits = 0;
  };
  struct Counts {
    Cycle spent_at = kNever;
    std::uint16_t spent = 0;
    std::uint16_t returned = 0;
    bool watched = false;
  };

  void check_watch(PortId port, unsigned vc) {
    if (!starved(port, vc) && std::exchange(counts_[port * vcs_ + vc].watched, false)) {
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
  std::vector<Counts> counts_;
  std::vector<std::pair<PortId, unsigned>> opened_;
  std::size_t watched_ = 0;  ///< Those in `opened_` too.
};

}  // namespace star
