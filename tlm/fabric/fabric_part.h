#pragma once

#include <utility>
#include <vector>

#include "star/fabric/border.h"
#include "star/fabric/fabric.h"
#include "star/fabric/peers.h"

namespace star {

/// Keeps a fabric that has only a share of its topology in step with the other partitions.
///
/// Time goes in windows, which end before anything sent in them can have crossed a border. Between
/// two, all partitions meet. Nothing is ever taken back, so a partition runs a clock only once it
/// knows that the whole fabric would: the run then ends in the very same clock.
class FabricPart {
 public:
  /// What acts on the fabric from outside.
  class Hosts : public Rider {
   public:
    /// After all has been unpacked: the first clock in which any may act, in any partition.
    virtual Cycle next_act() = 0;
  };

  explicit FabricPart(Fabric& fabric);

  /// Before the first clock. Each must outlive the run, and be alike in all partitions.
  void join(Peers& peers) { peers_ = &peers; }
  void add(Rider& rider) { riders_.push_back(&rider); }

  Peers& peers() const { return *peers_; }

  /// With hosts, their process calls meet(), and the fabric runs only within the window. With none,
  /// all partitions call work(), and the fabric's advance_to() and settle(), together.
  void set_hosts(Hosts* hosts) { hosts_ = hosts; }

  /// Opens the next window. Says whether anything is left to do, and none has asked to `leave`.
  bool meet(bool leave = false);

  /// Runs while the whole fabric has work, or until any partition has a StopRequest.
  void work();

  /// The first clock after the window.
  Cycle horizon() const { return horizon_; }

  // Of the whole fabric, at the last meeting
  Cycle worked_until() const { return whole_.worked_until; }  ///< What its now() would be.
  Cycle now() const { return whole_.now; }  ///< Later, if idle links ran on for hosts' sake.
  bool drained() const { return !whole_.undrained; }
  bool recovering() const { return whole_.recovering; }
  bool left() const { return whole_.leaves; }
  Cycle next_clock() const { return whole_.next; }
  bool stopped() const { return whole_.stopped; }

  Cycle lookahead() const { return lookahead_; }
  std::uint64_t meetings() const { return meetings_; }

  // In place of the fabric's own
  bool has_work() const;
  void work_until(Cycle limit);
  void advance_to(Cycle limit);
  void note_progress() { sure_progress_ = std::max(sure_progress_, fabric_.now()); }
  void drain_what_errors_made();

 private:
  struct Status {
    Cycle next = kNever;  ///< Its next clock, or an earlier one in which what it sent is due.
    Cycle now = 0;
    Cycle worked_until = 0;
    Cycle sure_progress = 0;
    Cycle changed_until = 0;   ///< `now`, if the clock before changed something.
    Cycle counting_until = 0;  ///< `now`, if the clock before dropped something.
    bool waking = false;
    bool undrained = false;
    bool retries = false;  ///< Something waits that tries again after any change.
    bool recovering = false;
    bool leaves = false;
    bool stopped = false;

    void add(const Status& other);
  };
  struct Stirred {
    Cycle clock;
    StallWatch::Stir stir;
  };

  Status status(bool leave);
  void exchange(const Status& own);
  void watch_progress();
  bool whole_has_work() const;
  bool counts(Cycle clock) const;
  void run_clock(Cycle clock);

  Fabric& fabric_;
  Border border_;
  const Cycle lookahead_;
  Peers* peers_ = nullptr;
  Hosts* hosts_ = nullptr;
  std::vector<Rider*> riders_;
  std::vector<Parcel> parcels_;
  Status whole_;
  StallWatch stall_;                 ///< Of the whole, as far as all partitions have come.
  std::vector<Stirred> own_stirs_;   ///< Since the last meeting.
  std::vector<Stirred> all_stirs_;   ///< Not yet given to `stall_`.
  std::vector<Stirred> more_stirs_;  ///< Of one parcel.
  Cycle sure_progress_ = 0;
  Cycle horizon_ = 0;
  Cycle worked_until_ = 0;
  Cycle proven_ = 0;   ///< The whole fabric runs the clocks before this one.
  Cycle awaited_ = 0;  ///< The same, since packages are on their way here.
  Cycle excused_ = 0;  ///< It does not need those before this one, but hosts cannot go on without.
  std::uint64_t meetings_ = 0;
};

}  // namespace star
