#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "star/nic/command.h"

#include "platform/host/elf_file.h"
#include "platform/riscv/firmware_config.h"
#include "platform/riscv/sdk/star_board.h"

namespace star::riscv {

/// A bare-metal program that fits a node's memories.
class ElfImage {
 public:
  struct Segment {
    Address address;
    std::string bytes;
  };

  /// Throws std::invalid_argument with the path and the cause.
  ElfImage(const ElfFile& file, const Config& config);

  Address entry() const { return entry_; }
  const std::vector<Segment>& segments() const { return segments_; }

  /// Past all that it has in data memory, zeros included.
  Address data_end() const { return data_end_; }

  /// As `0x20000012 (main+0x12)`.
  std::string name_of(Address pc) const;

 private:
  struct Function {
    std::uint64_t size;
    std::string name;
  };

  void read_segments(const ElfFile& file, const Config& config);
  void read_functions(const ElfFile& file);

  Address entry_ = 0;
  Address data_end_ = STAR_DATA_MEMORY;
  std::vector<Segment> segments_;
  std::map<Address, Function> functions_;
};

}  // namespace star::riscv
