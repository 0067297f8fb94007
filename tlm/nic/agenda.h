#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "star/support/time.h"

namespace star {

using Action = std::function<void()>;

/// What a NIC's units will do, and when. Actions for one time run in the order given.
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
  Time next_item() const { return items_.empty() ? kNever : items_.front().due; }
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

  void at(Time due, Action action) {
    items_.push_back({std::max(due, now_), serial_++, std::move(action)});
    std::push_heap(items_.begin(), items_.end(), later);
  }

  void run_until(Time limit) {
    for (Time due = next_due(); due <= limit && due != kNever; due = next_due()) {
      now_ = due;
      if (due != next_item()) {
        alarms_.extract(alarms_.begin()).mapped()();
        continue;
      }
      std::pop_heap(items_.begin(), items_.end(), later);
      Item item = std::move(items_.back());
      items_.pop_back();
      item.action();
    }
  }

 private:
  struct Item {
    Time due;
    std::uint64_t serial;
    Action action;
  };

  static bool later(const Item& a, const Item& b) {
    return std::tie(a.due, a.serial) > std::tie(b.due, b.serial);
  }

  std::vector<Item> items_;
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
