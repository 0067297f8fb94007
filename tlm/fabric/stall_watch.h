#pragma once

#include <algorithm>
#include <cstdint>

#include "star/support/time.h"

namespace star {

/// Tells when the messages in a fabric have been stuck for good.
class StallWatch {
 public:
  /// What happened in a clock.
  struct Stir {
    bool injected = false;
    bool moved = false;
  };

  /// `patience` is longer than anything that the fabric can get over by itself, and `most_moves`
  /// more than it takes to empty every buffer.
  StallWatch(Cycle patience, std::uint64_t most_moves)
      : patience_(patience), most_moves_(most_moves) {}

  void note(Cycle now, Stir stir) {
    if (stir.injected) moves_left_ = most_moves_ + 1;
    if ((stir.injected || stir.moved) && moves_left_ != 0) {
      --moves_left_;
      last_progress_ = now;
    }
  }
  void note_progress(Cycle now) { last_progress_ = std::max(last_progress_, now); }

  /// Whether all that still moves was made up by errors.
  bool spent() const { return moves_left_ == 0; }
  void renew(Cycle now) {
    moves_left_ = most_moves_;
    note_progress(now);
  }

  Cycle patience() const { return patience_; }
  Cycle deadline() const { return last_progress_ + patience_; }

 private:
  Cycle patience_;
  std::uint64_t most_moves_;
  Cycle last_progress_ = 0;
  /// Clocks in which a switch may yet move a message that a node sent.
  std::uint64_t moves_left_ = 0;
};

}  // namespace star
