#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "star/memory/controller.h"
#include "star/memory/storage.h"
#include "star/message/packet.h"

namespace star {

/// Makes the data for one memory, and checks all that goes into it or comes out.
///
/// Each address has two values of its own: the old one, put there for the first read, and the new
/// one, which every write carries. So transfers may overlap in place and time.
class Ledger {
 public:
  using Runs = std::vector<memory::Run>;
  using Problem = std::optional<std::string>;

  /// `key` makes the values differ from another memory's.
  Ledger(std::uint64_t size, std::uint64_t key) : key_(key), states_(size) {}

  /// Gives the data to write.
  Bytes begin_write(const Runs& runs);
  Problem end_write(const Runs& runs) const;

  /// Puts old values where nothing is yet. Gives what end_read() needs.
  Bytes begin_read(const Runs& runs, memory::Storage& storage);
  Problem end_read(const Runs& runs, const Bytes& states_before, const Bytes& data) const;

  /// Takes each write as it reaches the memory.
  void observe(std::uint64_t address, const std::uint8_t* data, std::size_t length);

  /// The first write that was not asked for.
  const Problem& wrong_write() const { return wrong_write_; }

 private:
  std::uint8_t value(std::uint64_t address, bool is_new) const;
  Bytes states(const Runs& runs) const;

  const std::uint64_t key_;
  memory::Storage states_;
  bool filling_ = false;
  Problem wrong_write_;
};

}  // namespace star
