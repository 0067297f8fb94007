#include "platform/riscv/spin_detector.h"

#include <algorithm>
#include <utility>

namespace star::riscv {
namespace {

constexpr std::uint64_t kShortestPause = 16;
constexpr std::uint64_t kLongestPause = 1 << 18;
constexpr unsigned kLongestSpan = 64;

}  // namespace

void SpinDetector::restart(std::uint64_t executed) {
  pause_ = kShortestPause / 2;
  give_up(executed);
}

void SpinDetector::give_up(std::uint64_t executed) {
  span_ = 0;
  pause_ = std::min(2 * pause_, kLongestPause);
  due_ = executed + pause_;
}

void SpinDetector::anchor(Address address, std::uint64_t executed) {
  anchor_ = address;
  anchored_at_ = executed;
  seen_ = 0;
  overwritten_.clear();
  for (unsigned reg = 1; reg < registers_.size(); ++reg) registers_[reg] = engine_.read(reg);
}

bool SpinDetector::same_registers() const {
  for (unsigned reg = 1; reg < registers_.size(); ++reg) {
    if (registers_[reg] != engine_.read(reg)) return false;
  }
  return true;
}

void SpinDetector::note_store(const std::uint8_t* to, unsigned bytes) {
  for (unsigned i = 0; i < bytes; ++i) overwritten_.push_back({to + i, to[i]});
}

/// Of a byte that was overwritten more than once, the first value counts.
bool SpinDetector::same_memory() {
  std::stable_sort(overwritten_.begin(), overwritten_.end(),
                   [](const OldByte& a, const OldByte& b) { return a.place < b.place; });
  const auto end =
      std::unique(overwritten_.begin(), overwritten_.end(),
                  [](const OldByte& a, const OldByte& b) { return a.place == b.place; });
  const bool same = std::all_of(overwritten_.begin(), end,
                                [](const OldByte& old) { return *old.place == old.value; });
  overwritten_.clear();
  return same;
}

std::optional<std::uint64_t> SpinDetector::see(Address address, const Block& block,
                                               std::uint64_t executed) {
  if (executed < due_) return std::nullopt;
  if (block.is_work || span_ > kLongestSpan) {
    give_up(executed);
    return std::nullopt;
  }
  if (looking() && address == anchor_ && same_registers()) {
    const std::uint64_t round = executed - std::exchange(anchored_at_, executed);
    if (same_memory()) {
      seen_ = 0;  // It keeps its anchor, for news that does not end the loop.
      return round;
    }
  }
  if (!looking() || ++seen_ == span_) {
    span_ = std::max(2 * span_, 2U);
    anchor(address, executed);
  }
  return std::nullopt;
}

}  // namespace star::riscv
