#include "platform/partition/host_windows.h"

#include <algorithm>

#include "star/nic/network_module.h"
#include "star/support/systemc_time.h"

namespace star {

HostWindows::HostWindows(NetworkModule& network, SpreadJob& job)
    : network_(network), part_(*network.fabric().part()), job_(job) {
  part_.set_hosts(this);
  sc_core::sc_spawn_options options;
  options.spawn_method();  // MPI needs more stack than a thread has.
  sc_core::sc_spawn([this] { end_window(); }, "host_windows", &options);
}

void HostWindows::end_window() {
  if (sc_core::sc_pending_activity_at_current_time()) {
    return sc_core::next_trigger(sc_core::SC_ZERO_TIME);
  }
  try {
    finished_ = !part_.meet();
  } catch (const std::exception&) {
    error_ = std::current_exception();
    finished_ = true;
  }
  if (finished_) return sc_core::sc_pause();
  network_.look_again();
  sc_core::next_trigger(lead_of(next_stop()), job_.filled);
}

Time HostWindows::next_stop() const {
  const Time end = part_.horizon() * kClockPeriod - 1;
  const bool held = job_.barrier_is_instant() && own_.job.ranks != 0 &&
                    own_.job.in_barrier == own_.job.ranks && all_.job.in_barrier != all_.job.ranks;
  if (!held) return end;
  // The last rank cannot enter before its partition's present, nor before anything happens at all.
  const Cycle clock = std::min(part_.next_clock(), part_.horizon());
  return std::min(end, std::max(all_.now, std::min(all_.next_act, clock * kClockPeriod)));
}

void HostWindows::finish() {
  if (error_) std::rethrow_exception(error_);
  if (!finished_) part_.meet(/*leave=*/true);
  part_.set_hosts(nullptr);
}

void HostWindows::pack(unsigned to, Parcel& parcel) {
  if (to == 0) {
    own_ = {job_.take_state(), sc_core::sc_pending_activity() ? next_activity() : kNever,
            current_time()};
    more_.clear();
    job_.pack(more_);
    all_ = {};
    active_elsewhere_ = false;
  }
  parcel.put(own_, more_.bytes);
}

void HostWindows::unpack(unsigned from, Parcel& parcel) {
  const auto [job, next_act, now] = parcel.take<News>();
  Parcel more;
  parcel.take(more.bytes);
  all_.job.ranks += job.ranks;
  all_.job.in_barrier += job.in_barrier;
  all_.job.barrier_ends = std::max(all_.job.barrier_ends, job.barrier_ends);
  all_.job.active |= job.active;
  all_.job.stalled |= job.stalled;
  all_.job.failed |= job.failed;
  all_.next_act = std::min(all_.next_act, next_act);
  if (job.ranks != 0) all_.now = std::max(all_.now, now);
  if (from == part_.peers().self()) return;
  active_elsewhere_ |= job.active;
  job_.unpack(more);
}

Cycle HostWindows::next_act() {
  if (part_.left()) return kNever;
  Time& act = all_.next_act;
  if (all_.job.in_barrier == all_.job.ranks) act = std::min(act, all_.job.barrier_ends);
  if (all_.job.stalled && all_.job.active) act = std::min(act, all_.now);
  // Nothing on the agenda is due. This keeps what the news wakes from acting in the past.
  network_.nic_agenda().run_until(current_time());
  job_.hear(all_.job, active_elsewhere_);
  return act == kNever ? kNever : act / kClockPeriod;
}

}  // namespace star
