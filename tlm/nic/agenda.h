#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "star/support/time.h"

namespace star {

using Action = std::function<void()>;

/// What the units of one or more NICs will do, and when. Actions for one time run in the order
/// given. An action is any callable, and need not be one that can be copied.
class Agenda {
  struct Task {
    virtual ~Task() = default;
    virtual void run() = 0;

    Task* next = nullptr;  ///< For the same time.
  };

  template <typename Callable>
  struct TaskOf final : Task {
    explicit TaskOf(Callable&& given) : action(std::move(given)) {}
    explicit TaskOf(const Callable& given) : action(given) {}

    void run() override {
      const std::unique_ptr<TaskOf> spent(this);
      action();
    }

    Callable action;
  };

 public:
  /// For an action that may be withdrawn, so that it keeps no simulation alive. It must not move.
  class Alarm {
   public:
    Time due() const { return due_; }

   private:
    friend class Agenda;
    Time due_ = kNever;
    std::uint32_t slot_ = 0;
  };

  Agenda() = default;
  Agenda(const Agenda&) = delete;
  Agenda& operator=(const Agenda&) = delete;
  ~Agenda();

  Time now() const { return now_; }
  Time next_item() const { return next_item_; }
  Time next_alarm() const { return next_alarm_; }
  Time next_due() const { return std::min(next_item_, next_alarm_); }

  /// In place of what the alarm was set to. It rings after the other actions of its time.
  template <typename Callable>
  void set(Alarm& alarm, Time due, Callable&& action) {
    arm(alarm, due, new TaskOf<std::decay_t<Callable>>(std::forward<Callable>(action)));
  }

  void cancel(Alarm& alarm) {
    if (alarm.due_ != kNever) delete disarm(alarm);
  }

  template <typename Callable>
  void at(Time due, Callable&& action) {
    add(due, new TaskOf<std::decay_t<Callable>>(std::forward<Callable>(action)));
  }

  /// `limit` is a time, not kNever.
  void run_until(Time limit);

 private:
  /// The place in a heap of one alarm, or of tasks that were given for one time.
  struct Item {
    Time due;
    std::uint64_t serial;
    Task* first;
    std::uint32_t slot;  ///< Of an alarm.

    bool before(const Item& other) const {
      return (due < other.due) | ((due == other.due) & (serial < other.serial));
    }
  };
  /// An alarm's place is kept here, since the alarms themselves lie far apart.
  struct Slot {
    Alarm* alarm;
    std::size_t place;
  };
  struct Tail {
    Time due = kNever;
    Task* last = nullptr;
  };

  static constexpr unsigned kTailBits = 10;

  template <bool OfAlarms>
  void settle(std::vector<Item>& heap, std::size_t hole, const Item& item);
  template <bool OfAlarms>
  Time remove(std::vector<Item>& heap, std::size_t hole);

  Tail& tail_for(Time due);
  void add(Time due, Task* task);
  Task* take();
  void arm(Alarm& alarm, Time due, Task* task);
  Task* disarm(Alarm& alarm);

  Time now_ = 0;
  Time next_item_ = kNever;
  Time next_alarm_ = kNever;
  std::uint64_t serial_ = 0;
  std::vector<Item> items_;
  std::vector<Item> alarms_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> spare_slots_;

  /// The latest task for each of some times. NICs keep in step, so most tasks join another, and
  /// never see the heap.
  std::vector<Tail> tails_{std::size_t{1} << kTailBits};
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
    if (--count_ != 0 || waiting_.empty()) return;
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
