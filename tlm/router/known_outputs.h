#pragma once

#include <cstddef>
#include <cstdint>

#include "star/channel/link_config.h"
#include "star/message/package.h"
#include "star/support/zeroed_array.h"

namespace star {

/// Remembers each input's output for each destination, in a byte. In a fabric so large that they
/// would not stay in the cache, it remembers nothing.
class KnownOutputs {
 public:
  explicit KnownOutputs(std::size_t inputs = 0, std::size_t nodes = 0)
      : nodes_(inputs * nodes <= kMost ? nodes : 0), offsets_(inputs * nodes_) {}

  /// Gives the input itself if it does not know.
  PortId find(PortId input, NodeId destination) const {
    return destination < nodes_ ? input + offsets_[input * nodes_ + destination] : input;
  }

  void add(PortId input, NodeId destination, PortId output) {
    const auto offset = static_cast<std::int8_t>(output - input);
    if (destination < nodes_ && input + offset == output) {
      offsets_[input * nodes_ + destination] = offset;
    }
  }

 private:
  static constexpr std::size_t kMost = std::size_t{1} << 22;

  std::size_t nodes_;
  ZeroedArray<std::int8_t> offsets_;
};

}  // namespace star
