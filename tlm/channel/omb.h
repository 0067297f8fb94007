#pragma once

#include <cstdint>

#include "star/channel/link_config.h"
#include "star/message/message.h"

namespace star {

/// The outgoing message buffer: holds the encoded message for the clock in which it enters the
/// fibers. Only a message that is hit, or looked at, needs to be loaded: any other would come out
/// of the far decoder as it went in.
class Omb {
 public:
  Omb() = default;
  explicit Omb(Medium medium) : fibers_(medium == Medium::kFiber ? 2 : 0) {}

  /// Message bit b travels on fiber b mod fibers(). An on-chip link has none.
  unsigned fibers() const { return fibers_; }

  static Message load(const Package& package) { return encode(package); }

 private:
  std::uint8_t fibers_ = 0;
};

}  // namespace star
