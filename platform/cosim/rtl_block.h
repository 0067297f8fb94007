#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace star {

/// Bits that can be read where they lie, the least significant byte first.
struct Net {
  std::string name;
  const void* data;
  unsigned width;
  unsigned lsb = 0;

  const std::uint8_t* first_byte() const {
    return static_cast<const std::uint8_t*>(data) + lsb / 8;
  }
  std::size_t bytes() const { return (lsb % 8 + width + 7) / 8; }
};

/// A Verilated module, with its ports by name. rtl_registry.h makes them.
class RtlBlock {
 public:
  struct Port {
    void* data;
    std::size_t bytes;
    unsigned width;
    bool is_input;
  };

  virtual ~RtlBlock() = default;
  virtual void evaluate() = 0;

  /// Whether it has called `$stop` or `$finish`, as a failed assertion does.
  virtual bool stopped() const = 0;

  /// Those that starvp_add_rtl kept, as `gen_plane[3].i_plane.in_valid_i`.
  virtual std::vector<Net> inner_nets() const { return {}; }

  std::string top;  ///< The module's name.

  /// A combinational block has no `clk_i` and no `rst_ni`.
  std::map<std::string, Port> ports;
};

}  // namespace star
