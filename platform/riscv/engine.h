#pragma once

// What executes RISC-V instructions. The one engine is built on Unicorn, which is under the GPL, so
// it is in a module that is loaded only by a run that has cores.

#include <cstddef>
#include <cstdint>
#include <memory>

#include "star/nic/command.h"

namespace star::riscv {

enum class Access : std::uint8_t { kFetch, kLoad, kStore };
enum class Csr : std::uint8_t { kMstatus, kMie, kMtvec, kMepc, kMcause, kMtval };

/// The owner of an engine. Its functions may block, also for ever.
class EngineClient {
 public:
  virtual ~EngineClient() = default;

  /// Before each basic block. False stops the engine there. Nearly all blocks are only counted.
  bool enter(Address address, unsigned bytes) {
    const unsigned length = plain_lengths[(address - code_start) / 2];
    if (length == 0 || executed >= limit) return enter_with_care(address, bytes);
    executed += length;
    block = address;
    return true;
  }

  /// Before each store to data memory.
  void store(const std::uint8_t* to, unsigned bytes) {
    if (watches_stores) note_store(to, bytes);
  }

  /// A read comes in pieces of at most four bytes.
  virtual std::uint64_t read_device(Address address, unsigned bytes) = 0;
  virtual void write_device(Address address, unsigned bytes, std::uint64_t value) = 0;

  /// For an address that is not mapped, or not for this. It must not return.
  virtual void bad_access(Access access, Address address) = 0;

 protected:
  virtual bool enter_with_care(Address address, unsigned bytes) = 0;
  virtual void note_store(const std::uint8_t* to, unsigned bytes) = 0;

  bool watches_stores = false;
  Address code_start = 0;
  std::uint16_t* plain_lengths = nullptr;  ///< By halfword, in instructions; zero asks for care.
  std::uint64_t executed = 0;
  std::uint64_t limit = 0;
  Address block = 0;  ///< That is running.
};

/// An RV64GC hart in machine mode. It takes no trap itself.
class Engine {
 public:
  struct Stop {
    enum class Kind : std::uint8_t { kAsked, kAfterWfi, kException };

    Kind kind;
    Address pc;  ///< Of the next instruction, or of the one that raised the exception.
    unsigned cause = 0;
  };

  virtual ~Engine() = default;

  /// Ranges are whole pages of 4 KiB. Code is mapped once, and cannot be written.
  virtual void map_code(Address start, std::size_t size, void* bytes) = 0;
  virtual void map_data(Address start, std::size_t size, void* bytes) = 0;
  virtual void map_devices(Address start, std::size_t size) = 0;

  virtual Stop run(Address pc) = 0;

  /// The integer registers, by number.
  virtual std::uint64_t read(unsigned reg) const = 0;
  virtual void write(unsigned reg, std::uint64_t value) = 0;
  virtual std::uint64_t read(Csr csr) const = 0;
  virtual void write(Csr csr, std::uint64_t value) = 0;
};

using MakeEngine = Engine*(EngineClient& client);

/// The module's MakeEngine. The number changes with anything in this file.
#define STAR_MAKE_ENGINE star_make_engine_2

/// Loads the module on the first call. Throws std::invalid_argument if it is not there.
MakeEngine& engine_maker();

}  // namespace star::riscv
