#pragma once

// The little that a core must know of its instructions, which its engine does not tell it.

#include <cstdint>
#include <optional>
#include <vector>

#include "platform/riscv/engine.h"

namespace star::riscv {

inline constexpr unsigned kStackPointer = 2;

/// A load, a store, or an atomic, which is both.
struct MemoryUse {
  Address pc;
  bool loads;
  bool stores;
  unsigned base;  ///< The register to which `offset` is added.
  std::int64_t offset;
  unsigned bytes;
};

/// An instruction that gives a CSR's value to a register.
struct CsrRead {
  unsigned csr;
  unsigned to;
  bool also_writes;
};

/// A basic block. An instruction that uses a CSR, waits or returns from a trap is the last of its.
struct Block {
  /// `code` has the `bytes` at `address`.
  Block(Address address, const std::uint8_t* code, unsigned bytes);

  unsigned length = 0;  ///< In instructions.
  Address last = 0;
  bool is_system = false;  ///< Its last instruction is one of those.
  bool ends_in_mret = false;
  bool ends_in_sret = false;
  std::optional<CsrRead> csr_read;
  std::vector<MemoryUse> memory_uses;

  /// It is no part of a loop that only polls: it uses a CSR or floating point, or stores to more
  /// than its stack frame.
  bool is_work = false;
};

}  // namespace star::riscv
