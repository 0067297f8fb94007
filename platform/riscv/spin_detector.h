#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <tlm>

#include "platform/riscv/instructions.h"

namespace star::riscv {

/// Finds a loop whose rounds change nothing, so that only DMA or an interrupt can end it: one that
/// comes back to a block with the same registers and stack, having stored nothing else. It looks
/// soon after a restart, and then ever more rarely.
class SpinDetector {
 public:
  /// `data` is the memory that holds the stack.
  SpinDetector(const Engine& engine, const tlm::tlm_dmi& data) : engine_(engine), data_(data) {}

  /// From this count of instructions on, it wants to see each block.
  std::uint64_t due() const { return due_; }

  /// Whether it is in the middle of a look.
  bool looking() const { return span_ != 0; }

  /// After anything that may have changed what the core does.
  void restart(std::uint64_t executed);

  /// Before a block runs. Gives the instructions in a round, if the core spins.
  std::optional<std::uint64_t> see(Address address, const Block& block, std::uint64_t executed);

 private:
  void anchor(Address address, std::uint64_t executed);
  bool same_registers() const;
  bool same_stack();
  void give_up(std::uint64_t executed);

  const Engine& engine_;
  const tlm::tlm_dmi& data_;
  std::uint64_t due_ = 0;
  std::uint64_t pause_ = 1;
  unsigned span_ = 0;  ///< Blocks after which the anchor moves on, as in Brent's search for cycles.
  unsigned seen_ = 0;
  Address anchor_ = 0;
  std::uint64_t anchored_at_ = 0;
  std::array<std::uint64_t, 32> registers_{};
  bool stored_to_stack_ = false;
  std::vector<std::uint8_t> stack_;
};

}  // namespace star::riscv
