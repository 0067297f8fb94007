#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "star/channel/fiber.h"
#include "star/fabric/fabric.h"

#include "platform/cosim/link_pins.h"
#include "platform/rtl/lanes.h"

namespace star {

/// One direction of a link whose ends are RTL: the flight, and the faults that the model's fibers
/// would have had. It reads the frames as they pass, to aim those as the model does.
class RtlFibers {
 public:
  /// One physical channel in one clock.
  struct Slot {
    Passage passage;
    Package package;               ///< As sent.
    std::optional<unsigned> user;  ///< The channel that is on it, by lane.
    omb::Wires wires{};            ///< As they arrive, as is `light`.
    unsigned light = 0;
  };
  using Slots = std::array<Slot, Lanes::kPhysicals>;  ///< By lane.

  /// Takes the faults of the direction from the fabric.
  RtlFibers(Fabric& fabric, const Direction& direction);

  /// Takes the frames of the model's clock `now` from the sender's pins. `down` has a bit for each
  /// lane whose channel was down as that clock began.
  void carry(Cycle now, const LinkPins& sender, std::uint32_t down);

  /// Puts on the receiver's pins what arrives in the clock before the next carry().
  void deliver(LinkPins& receiver) const;

  /// What carry() took `age` calls before the last. It keeps them until they have left the hold.
  const Slots& sent(Cycle age = 0) const {
    return history_[(carried_ + history_.size() - 1 - age) % history_.size()];
  }

  /// The first clock in which a fault strikes or ends, or kNever.
  Cycle next_event() const;

  void calm();

 private:
  void read(const LinkPins& sender, Slots& slots) const;
  void find_users(Slots& slots);
  void harm(Cycle now, Fiber& fiber, bool matters, Slot& slot) const;

  /// The time by which the RTL scrambles: it stands still in the clocks that the link leaves out.
  Cycle own_entry() const { return carried_ + LinkTiming::kToFiber; }

  const LinkTiming timing_;
  const Lanes lanes_;
  std::array<std::optional<Fiber>, Lanes::kPhysicals> fibers_;
  std::vector<Slots> history_;
  Cycle carried_ = 0;
  std::array<bool, kSpares> claimed_{};
  Cycle guards_until_ = 0;  ///< Counted as `carried_`.
};

}  // namespace star
