#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace star {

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

  std::string top;  ///< The module's name.

  /// A combinational block has no `clk_i` and no `rst_ni`.
  std::map<std::string, Port> ports;
};

}  // namespace star
