#include "platform/riscv/spin_detector.h"

#include <algorithm>
#include <utility>

namespace star::riscv {
namespace {

constexpr std::uint64_t kShortestPause = 16;
constexpr std::uint64_t kLongestPause = 1 << 18;
constexpr unsigned kLongestSpan = 64;

/// How far above its place at the anchor the stack pointer may go, and a store above that.
constexpr Address kStackReach = 2048;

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
  stored_to_stack_ = false;
  stack_.clear();
  for (unsigned reg = 1; reg < registers_.size(); ++reg) registers_[reg] = engine_.read(reg);
}

bool SpinDetector::same_registers() const {
  for (unsigned reg = 1; reg < registers_.size(); ++reg) {
    if (registers_[reg] != engine_.read(reg)) return false;
  }
  return true;
}

/// As in the round before. What is below the stack pointer does not count.
bool SpinDetector::same_stack() {
  const Address bottom = registers_[kStackPointer];
  if (bottom < data_.get_start_address() || bottom > data_.get_end_address()) return false;
  const std::uint8_t* from = data_.get_dmi_ptr() + (bottom - data_.get_start_address());
  const std::uint8_t* to =
      from + std::min<Address>(2 * kStackReach + 8, data_.get_end_address() - bottom + 1);
  if (std::equal(from, to, stack_.begin(), stack_.end())) return true;
  stack_.assign(from, to);
  return false;
}

std::optional<std::uint64_t> SpinDetector::see(Address address, const Block& block,
                                               std::uint64_t executed) {
  if (executed < due_) return std::nullopt;
  if (block.has_other_effects || span_ > kLongestSpan ||
      (looking() && engine_.read(kStackPointer) > registers_[kStackPointer] + kStackReach)) {
    give_up(executed);
    return std::nullopt;
  }
  if (looking() && address == anchor_ && same_registers()) {
    const std::uint64_t round = executed - std::exchange(anchored_at_, executed);
    if (!stored_to_stack_ || same_stack()) {
      seen_ = 0;  // It keeps its anchor, for news that does not end the loop.
      return round;
    }
  }
  if (!looking() || ++seen_ == span_) {
    span_ = std::max(2 * span_, 2U);
    anchor(address, executed);
  }
  stored_to_stack_ |= block.stores_to_stack;
  return std::nullopt;
}

}  // namespace star::riscv
