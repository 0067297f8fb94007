#include "platform/workloads/fiber_job.h"

#include <algorithm>
#include <utility>

#include "platform/workloads/fiber_host.h"

namespace star {

void FiberJob::note_activity(Time now) {
  last_activity_ = std::max(last_activity_, now);
  ++activities_;
  all_rounds_ = 0;
  if (stuck_.empty()) return;
  for (FiberHost* host : std::exchange(stuck_, {})) host->reprieve();
}

/// The limit is for the whole job, since it is there to bound real time.
bool FiberJob::takes_for_stuck(FiberHost& host, Rounds& rounds) {
  if (rounds.activities != activities_) rounds = {activities_, 0};
  ++rounds.count;
  if (++all_rounds_ <= config.stall_limit || rounds.count <= config.stall_limit / ranks) {
    return false;
  }
  stuck_.push_back(&host);
  return true;
}

void FiberJob::meet(FiberHost& host) {
  note_activity(host.now());
  meeting_.push_back(&host);
  if (!spread && meeting_.size() == ranks) end_meeting(last_activity_ + kMeetingTime);
}

void FiberJob::end_meeting(Time at) {
  meeting_elsewhere = 0;
  std::sort(meeting_.begin(), meeting_.end(),
            [](const FiberHost* a, const FiberHost* b) { return a->rank() < b->rank(); });
  for (FiberHost* waiting : std::exchange(meeting_, {})) waiting->resume_at(at);
}

}  // namespace star
