#pragma once

#include <cstddef>

namespace star {

/// The stacks of all fibers, in one mapping whose pages cost nothing until they are used. Below
/// each is a guard, as far as the system allows.
class Stacks {
 public:
  static constexpr std::size_t kGuardBytes = 64 * 1024;

  /// `bytes` is rounded up to whole pages. Throws std::invalid_argument if there is no room.
  Stacks(unsigned count, std::size_t bytes);
  Stacks(const Stacks&) = delete;
  Stacks& operator=(const Stacks&) = delete;
  ~Stacks();

  char* bottom(unsigned stack) const { return base_ + stack * stride_ + kGuardBytes; }
  std::size_t bytes() const { return stride_ - kGuardBytes; }
  unsigned unguarded() const { return count_ - guarded_; }

 private:
  void guard();

  const unsigned count_;
  const std::size_t stride_;
  char* base_;
  unsigned guarded_ = 0;
};

}  // namespace star
