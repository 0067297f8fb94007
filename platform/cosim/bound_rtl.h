#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "platform/cosim/bus.h"
#include "platform/cosim/rtl_block.h"

namespace star {

/// An RTL block with a Bus on each port but its clock. A clock is drive(), a look at the outputs,
/// and rise(). The buses stay the caller's.
class BoundRtl {
 public:
  /// A block with `rst_ni` among its inputs must also have `clk_i`. Throws std::invalid_argument,
  /// naming each port that is missing, extra, or of the wrong width or direction.
  BoundRtl(std::unique_ptr<RtlBlock> rtl, const std::vector<Bus*>& inputs,
           const std::vector<Bus*>& outputs);

  RtlBlock& block() const { return *rtl_; }

  /// Lowers the clock, copies the input buses to the ports, and lets the logic settle.
  void drive();

  /// Copies the ports to the output buses.
  void sample();

  /// Whether the ports hold the values of `expected`, which are in the order of the output buses.
  bool shows(const std::vector<Bus*>& expected) const;

  /// The clock's rising edge.
  void rise();

 private:
  struct Binding {
    Bus* bus;
    void* port;
    std::size_t bytes;
  };

  std::unique_ptr<RtlBlock> rtl_;
  std::vector<Binding> inputs_;
  std::vector<Binding> outputs_;
  std::uint8_t* clock_ = nullptr;
};

}  // namespace star
