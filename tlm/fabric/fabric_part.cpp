#include "star/fabric/fabric_part.h"

#include <algorithm>

#include "star/support/stop_request.h"

namespace star {
namespace {

/// Keeps a request to stop from waiting long.
constexpr Cycle kLongestWindow = 256;

/// News of a dead link crosses borders too, and must be in time for the new tables.
Cycle window_of(const FabricConfig& config, const Border& border) {
  const Cycle window = std::min(kLongestWindow, border.lookahead());
  return config.routing.delay < window ? config.routing.delay + 1 : window;
}

Cycle after(Cycle clock, Cycle clocks = 1) { return clock == kNever ? kNever : clock + clocks; }

}  // namespace

void FabricPart::Status::add(const Status& other) {
  next = std::min(next, other.next);
  for (const auto clock : {&Status::now, &Status::worked_until, &Status::sure_progress,
                           &Status::changed_until, &Status::counting_until}) {
    this->*clock = std::max(this->*clock, other.*clock);
  }
  for (const auto flag : {&Status::waking, &Status::undrained, &Status::retries,
                          &Status::recovering, &Status::leaves, &Status::stopped}) {
    this->*flag |= other.*flag;
  }
}

FabricPart::FabricPart(Fabric& fabric)
    : fabric_(fabric),
      border_(fabric.config_, fabric.ports_, fabric.links_),
      lookahead_(window_of(fabric.config_, border_)),
      stall_(fabric.stall_) {}

FabricPart::Status FabricPart::status(bool leave) {
  const Cycle now = fabric_.now();
  Status own;
  own.next = fabric_.next_clock();  // While what has come is still on its lines.
  own.next = std::min(own.next, border_.collect(now));
  own.now = now;
  own.worked_until = worked_until_;
  own.sure_progress = sure_progress_;
  own.changed_until = fabric_.changed_ ? now : 0;
  own.counting_until = fabric_.switches_.counting(now) ? now : 0;
  own.waking = fabric_.next_wake() != kNever;
  own.undrained = !fabric_.drained();
  own.retries = fabric_.holds_messages() || fabric_.switches_.has_open_packets();
  own.recovering = fabric_.links_.recovering();
  own.stopped = StopRequest::made();
  own.leaves = leave || own.stopped;
  return own;
}

void FabricPart::exchange(const Status& own) {
  const std::vector<Management::Down> downs = fabric_.management_.take_downs();
  parcels_.resize(peers_->count());
  for (unsigned to = 0; to < parcels_.size(); ++to) {
    Parcel& parcel = parcels_[to];
    parcel.clear();
    parcel.put(own, own_stirs_, downs);
    border_.pack(to, parcel);
    for (Rider* rider : riders_) rider->pack(to, parcel);
    if (hosts_ != nullptr) hosts_->pack(to, parcel);
  }
  own_stirs_.clear();
  peers_->exchange(parcels_);
  whole_ = {};
  for (unsigned from = 0; from < parcels_.size(); ++from) {
    Parcel& parcel = parcels_[from];
    whole_.add(parcel.take<Status>());
    parcel.take(more_stirs_);
    all_stirs_.insert(all_stirs_.end(), more_stirs_.begin(), more_stirs_.end());
    for (const Management::Down& down : parcel.take<std::vector<Management::Down>>()) {
      if (from != peers_->self()) fabric_.management_.hear_of(down);
    }
    border_.unpack(parcel);
    for (Rider* rider : riders_) rider->unpack(from, parcel);
    if (hosts_ != nullptr) hosts_->unpack(from, parcel);
  }
  // NICs must hear of a packet before their time has passed it, and so cannot wait for the next
  // meeting to learn that the fabric had work.
  const Cycle arrived = border_.deliver();
  if (hosts_ != nullptr) awaited_ = std::max(awaited_, arrived);
  ++meetings_;
}

/// For the clocks that all partitions have run.
void FabricPart::watch_progress() {
  std::sort(all_stirs_.begin(), all_stirs_.end(),
            [](const Stirred& a, const Stirred& b) { return a.clock < b.clock; });
  auto stirred = all_stirs_.begin();
  while (stirred != all_stirs_.end() && stirred->clock < whole_.next) {
    const Cycle clock = stirred->clock;
    StallWatch::Stir any;
    for (; stirred != all_stirs_.end() && stirred->clock == clock; ++stirred) {
      any.injected |= stirred->stir.injected;
      any.moved |= stirred->stir.moved;
    }
    stall_.note(clock, any);
  }
  all_stirs_.erase(all_stirs_.begin(), stirred);
  sure_progress_ = whole_.sure_progress;
  stall_.note_progress(sure_progress_);
}

/// Only if no partition has a clock to run before `worked_until`.
bool FabricPart::whole_has_work() const {
  const Cycle now = whole_.worked_until;
  const bool counting = now != 0 && whole_.counting_until == now;
  return whole_.waking || ((whole_.undrained || counting) && now < stall_.deadline());
}

bool FabricPart::meet(bool leave) {
  if (whole_.stopped) return false;
  exchange(status(leave));
  watch_progress();
  // After a change in one partition, the whole would run a clock for what waits in another.
  if (whole_.retries && whole_.changed_until == whole_.worked_until && whole_.worked_until != 0 &&
      whole_.next > whole_.worked_until && whole_has_work()) {
    whole_.now = std::max(whole_.now, ++whole_.worked_until);
  }
  worked_until_ = proven_ = whole_.worked_until;
  if (whole_.next != kNever && whole_has_work()) proven_ = std::max(proven_, whole_.next + 1);
  const Cycle act = hosts_ == nullptr ? kNever : hosts_->next_act();
  excused_ = act == kNever ? 0 : act + 1;
  // What hosts have been let do cannot be undone. With none, settling makes work in the past.
  horizon_ = std::max(hosts_ == nullptr ? 0 : horizon_,
                      after(std::min(whole_.next, after(act)), lookahead_));
  return !whole_.leaves && (whole_.next < proven_ || act != kNever);
}

/// Whether the whole fabric, with what is known here, has work before this clock.
bool FabricPart::counts(Cycle clock) const {
  if (clock < std::max(proven_, awaited_) || fabric_.next_wake() != kNever) return true;
  return (!fabric_.drained() || fabric_.switches_.counting(fabric_.now())) &&
         clock < std::max(stall_.deadline(), sure_progress_ + stall_.patience());
}

bool FabricPart::has_work() const {
  const Cycle next = fabric_.next_clock();
  return next < horizon_ && (next < excused_ || counts(next));
}

void FabricPart::run_clock(Cycle clock) {
  fabric_.run_clock(clock);
  const StallWatch::Stir stir = fabric_.stir_;
  if (stir.injected) sure_progress_ = std::max(sure_progress_, clock);
  if (stir.injected || stir.moved) own_stirs_.push_back({clock, stir});
}

void FabricPart::work_until(Cycle limit) {
  while (!fabric_.stopped_ && !StopRequest::made()) {
    const Cycle next = fabric_.next_clock();
    if (next >= std::min(limit, horizon_)) return;
    if (counts(next)) {
      worked_until_ = std::max(worked_until_, next + 1);
    } else if (next >= excused_) {
      return;
    }
    run_clock(next);
  }
}

void FabricPart::work() {
  while (meet()) {
    while (has_work() && !StopRequest::made()) fabric_.work_until(kNever);
  }
}

void FabricPart::advance_to(Cycle limit) {
  const auto run_window = [&] {
    const Cycle end = std::min(limit, horizon_);
    for (Cycle next = fabric_.next_clock(); next < end; next = fabric_.next_clock())
      run_clock(next);
  };
  if (hosts_ != nullptr) {
    run_window();
  } else {
    meet();
    limit = std::max(limit, whole_.now);
    for (; whole_.next < limit && !whole_.stopped; meet()) run_window();
    if (whole_.stopped) return;
  }
  fabric_.now_ = std::max(fabric_.now_, limit);
  worked_until_ = std::max(worked_until_, limit);
}

void FabricPart::drain_what_errors_made() {
  if (!stall_.spent() || whole_.waking) return;
  stall_.renew(fabric_.now());
  work();
}

}  // namespace star
