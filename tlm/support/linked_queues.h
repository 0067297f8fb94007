#pragma once

#include <cstdint>
#include <vector>

#include "star/support/hints.h"
#include "star/support/id_list.h"

namespace star {

/// Many queues whose items share one pool, so that memory goes with what is queued now, and the
/// place that was left last, which is still in the cache, is taken next.
/// `Item` has a field `next`, which is the pool's.
template <typename Item>
class LinkedQueues {
 public:
  /// It is empty with all bits clear.
  struct Queue {
    std::uint32_t head;
    std::uint32_t tail;
    std::uint32_t size;
  };

  Item& front(const Queue& queue) { return items_[queue.head]; }
  const Item& front(const Queue& queue) const { return items_[queue.head]; }

  /// Gives the new item's place, for the caller to fill.
  Item& push(Queue& queue) {
    const Queue before = queue;
    if (STAR_UNLIKELY(free_ == kNone)) grow();
    const auto place = static_cast<std::uint32_t>(free_);
    Item& item = items_[place];
    free_ = item.next;
    // An empty queue links from the item that is never used.
    const std::uint32_t behind = all_if(before.size != 0);
    items_[before.tail & behind].next = place;
    queue = {place ^ ((place ^ before.head) & behind), place, before.size + 1};
    return item;
  }

  /// The item stays in place until the next push().
  void pop(Queue& queue) {
    const std::uint32_t place = queue.head;
    Item& item = items_[place];
    queue.head = item.next;
    --queue.size;
    item.next = free_;
    free_ = place;
  }

 private:
  static constexpr std::uint32_t kNone = 0;

  [[gnu::noinline]] void grow() {
    free_ = items_.size();
    items_.emplace_back().next = kNone;
  }

  std::vector<Item> items_{1};
  std::size_t free_ = kNone;
};

}  // namespace star
