#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>

namespace star {

/// A Verilated module, with its ports by name.
class RtlBlock {
 public:
  struct Port {
    void* data;
    std::size_t bytes;
  };

  virtual ~RtlBlock() = default;
  virtual void evaluate() = 0;

  /// A combinational block has no `clk_i` and no `rst_ni`.
  std::map<std::string, Port> ports;
};

/// Registers and memories start with random contents, so that a missing reset shows.
std::unique_ptr<RtlBlock> make_secded_rtl(std::uint64_t seed);
std::unique_ptr<RtlBlock> make_switch_rtl(std::uint64_t seed);
std::unique_ptr<RtlBlock> make_channel_rtl(std::uint64_t seed);
std::unique_ptr<RtlBlock> make_bundle_rtl(std::uint64_t seed);

}  // namespace star
