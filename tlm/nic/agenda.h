#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "star/support/time.h"

namespace star {

using Action = std::function<void()>;

/// What the units of one or more NICs will do, and when. Actions for one time run in the order
/// given.
class Agenda {
  using Alarms = std::multimap<Time, Action>;

 public:
  /// For an action that may be withdrawn, so that it keeps no simulation alive. It must not move.
  class Alarm {
   public:
    Time due() const { return place_ ? (*place_)->first : kNever; }

   private:
    friend class Agenda;
    std::optional<Alarms::iterator> place_;
  };

  Time now() const { return now_; }
  Time next_item() const { return items_.empty() ? kNever : items_.top().due; }
  Time next_alarm() const { return alarms_.empty() ? kNever : alarms_.begin()->first; }
  Time next_due() const { return std::min(next_item(), next_alarm()); }

  /// In place of what the alarm was set to. It rings after the other actions of its time.
  void set(Alarm& alarm, Time due, Action action) {
    cancel(alarm);
    alarm.place_ = alarms_.emplace(std::max(due, now_), [&alarm, action = std::move(action)] {
      alarm.place_.reset();
      action();
    });
  }

  void cancel(Alarm& alarm) {
    if (alarm.place_) alarms_.erase(*alarm.place_);
    alarm.place_.reset();
  }

  template <typename Callable>
  void at(Time due, Callable&& action) {
    if (spare_.empty()) spare_.push_back(&actions_.emplace_back());
    const Item item{std::max(due, now_), serial_++, spare_.back()};
    spare_.pop_back();
    *item.action = std::forward<Callable>(action);
    items_.push(item);
  }

  /// `limit` is a time, not kNever.
  void run_until(Time limit) {
    for (Time due = next_due(); due <= limit; due = next_due()) {
      now_ = due;
      if (due != next_item()) {
        alarms_.extract(alarms_.begin()).mapped()();
        continue;
      }
      Action* const action = items_.top().action;
      items_.pop();
      (*action)();
      *action = nullptr;
      spare_.push_back(action);
    }
    now_ = std::max(now_, limit);
  }

 private:
  struct Item {
    Time due;
    std::uint64_t serial;
    Action* action;

    bool operator>(const Item& other) const {
      return std::tie(due, serial) > std::tie(other.due, other.serial);
    }
  };

  std::priority_queue<Item, std::vector<Item>, std::greater<>> items_;
  std::deque<Action> actions_;  ///< Outside the heap, since they are slow to move.
  std::vector<Action*> spare_;
  Alarms alarms_;
  std::uint64_t serial_ = 0;
  Time now_ = 0;
};

/// Something that does one job at a time, first come first served.
class Server {
 public:
  /// Gives the time at which the job is done.
  Time reserve(Time now, Time duration) { return free_at_ = std::max(free_at_, now) + duration; }

 private:
  Time free_at_ = 0;
};

/// Counts transfers under way, for those who must wait until there are none.
class Activity {
 public:
  bool idle() const { return count_ == 0; }
  void begin() { ++count_; }

  void end() {
    if (--count_ != 0) return;
    for (const Action& action : std::exchange(waiting_, {})) action();
  }

  void when_idle(Action action) {
    if (idle()) return action();
    waiting_.push_back(std::move(action));
  }

 private:
  std::uint64_t count_ = 0;
  std::vector<Action> waiting_;
};

}  // namespace star
