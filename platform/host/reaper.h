#pragma once

#include <sys/types.h>

#include <set>

namespace star {

/// While it lives, the platform inherits the processes that its ranks leave behind, whatever group
/// or session they have moved to. At its end it kills them.
class Reaper {
 public:
  Reaper();
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;
  ~Reaper();

 private:
  std::set<pid_t> strangers_;  ///< Children from before, as a shell's `2> >(tee log)` leaves.
};

}  // namespace star
