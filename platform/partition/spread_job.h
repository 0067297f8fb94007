#pragma once

#include <cstdint>

#include <systemc>

#include "star/support/parcel.h"
#include "star/support/time.h"

namespace star {

/// What the ranks of one job share besides the network, when they are in several partitions.
class SpreadJob {
 public:
  /// Of one partition, or summed over all.
  struct State {
    unsigned ranks = 0;
    unsigned in_barrier = 0;
    Time barrier_ends = 0;  ///< At the earliest, as far as those in it are concerned.
    bool active = false;    ///< Since it was last asked, a rank has done what others may poll for.
    bool stalled = false;   ///< Ranks may be waiting for that.
    bool failed = false;
  };

  virtual ~SpreadJob() = default;

  virtual State take_state() = 0;

  /// If all ranks are in the barrier, they are to go on at `all.barrier_ends`.
  virtual void hear(const State& all, bool active_elsewhere) = 0;

  /// Whether a barrier takes no time. A partition whose ranks are all in one must then not pass the
  /// time at which the last of the others may enter; `filled` tells when that begins.
  virtual bool barrier_is_instant() const { return false; }
  sc_core::sc_event filled;

  /// Any more news: what is packed once goes to all other partitions.
  virtual void pack(Parcel& /*parcel*/) {}
  virtual void unpack(Parcel& /*parcel*/) {}
};

}  // namespace star
