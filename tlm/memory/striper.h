#pragma once

#include <functional>
#include <list>
#include <optional>

#include "star/memory/port.h"

namespace star::memory {

/// Spreads transfers over a port's channels. They take turns, a piece at a time, and a piece is
/// made only when a channel has room for it.
class Striper {
 public:
  struct Piece {
    Messages packet;
    Action left;
    Cycle ready = 0;
  };

  /// Gives a transfer's next piece, or nothing once it has no more. It must not call the striper.
  using Source = std::function<std::optional<Piece>()>;

  /// Each channel gets enough pieces to stay busy while one takes `lead` clocks to become ready.
  Striper(Port& port, Way way, Cycle lead);

  void add(Source source);

  /// For whoever else sends this way on the port, when its packet has left.
  void fill();

 private:
  std::optional<unsigned> emptiest_channel() const;

  Port& port_;
  const Way way_;
  const std::size_t depth_;
  std::list<Source> sources_;
  unsigned next_channel_ = 0;
};

}  // namespace star::memory
