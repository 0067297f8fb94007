#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "platform/riscv/instructions.h"

namespace star::riscv {

/// Finds a loop whose rounds change nothing, so that only DMA or an interrupt can end it: one that
/// comes back to a block with the same registers and memory. It looks soon after a restart, and
/// then ever more rarely.
class SpinDetector {
 public:
  explicit SpinDetector(const Engine& engine) : engine_(engine) {}

  /// From this count of instructions on, it wants to see each block.
  std::uint64_t due() const { return due_; }

  /// In the middle of a look, it must also be told of each store before that is made.
  bool looking() const { return span_ != 0; }
  void note_store(const std::uint8_t* to, unsigned bytes);

  /// After anything that may have changed what the core does.
  void restart(std::uint64_t executed);

  /// Before a block runs. Gives the instructions in a round, if the core spins.
  std::optional<std::uint64_t> see(Address address, const Block& block, std::uint64_t executed);

 private:
  struct OldByte {
    const std::uint8_t* place;
    std::uint8_t value;
  };

  void anchor(Address address, std::uint64_t executed);
  bool same_registers() const;
  bool same_memory();
  void give_up(std::uint64_t executed);

  const Engine& engine_;
  std::uint64_t due_ = 0;
  std::uint64_t pause_ = 1;
  unsigned span_ = 0;  ///< Blocks after which the anchor moves on, as in Brent's search for cycles.
  unsigned seen_ = 0;
  Address anchor_ = 0;
  std::uint64_t anchored_at_ = 0;
  std::array<std::uint64_t, 32> registers_{};
  std::vector<OldByte> overwritten_;  ///< Since it was last at the anchor.
};

}  // namespace star::riscv
