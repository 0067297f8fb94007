#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "star/memory/lanes.h"

namespace star::memory {

/// The transfers that one end has open, and their watchdog. `Entry` has the fields `key` and
/// `last_progress`. Whatever acts on an entry later holds it weakly, as it may have been closed.
template <typename Entry>
class OpenTransfers {
 public:
  /// A timer cannot be withdrawn from the fabric, so one set for the whole timeout would make every
  /// run last that long. The watchdog looks this often instead, while anything is open.
  static constexpr Cycle kSweep = 64;

  using Expire = std::function<void(Entry& entry)>;

  /// `expire` must close the entry, and no other.
  OpenTransfers(Lanes& lanes, const Config& config, Expire expire)
      : lanes_(lanes),
        timeout_(config.timeout),
        lossless_timeout_(std::max(config.timeout, config.lossless_timeout)),
        expire_(std::move(expire)) {}

  std::size_t size() const { return entries_.size(); }

  std::shared_ptr<Entry> find(std::uint32_t key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? nullptr : found->second;
  }

  std::shared_ptr<Entry> open(Entry entry) {
    entry.last_progress = lanes_.now();
    if (!watching_) watch();
    const std::uint32_t key = entry.key;
    return entries_[key] = std::make_shared<Entry>(std::move(entry));
  }

  void close(std::uint32_t key) { entries_.erase(key); }

 private:
  void watch() {
    watching_ = true;
    lanes_.at(lanes_.now() + kSweep, [this] { sweep(); });
  }

  void sweep() {
    const Cycle timeout = lanes_.fabric().lossless() ? lossless_timeout_ : timeout_;
    std::vector<std::shared_ptr<Entry>> late;
    for (const auto& [key, entry] : entries_) {
      if (entry->last_progress + timeout <= lanes_.now()) late.push_back(entry);
    }
    lanes_.counts().timed_out += late.size();
    for (const std::shared_ptr<Entry>& entry : late) expire_(*entry);
    watching_ = false;
    if (!entries_.empty()) watch();
  }

  Lanes& lanes_;
  const Cycle timeout_;
  const Cycle lossless_timeout_;
  const Expire expire_;
  std::map<std::uint32_t, std::shared_ptr<Entry>> entries_;
  bool watching_ = false;
};

}  // namespace star::memory
