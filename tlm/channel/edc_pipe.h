#pragma once

#include "star/message/message.h"
#include "star/support/time.h"

namespace star {

/// Corrects or rejects each arriving message. A rejection also drops the messages in the hold,
/// which the start of the same burst may have spoiled unseen.
class EdcPipe {
 public:
  DecodedMessage check(const Message& message, Cycle now) {
    const DecodedMessage decoded = decode(message);
    if (decoded.status == secded::Status::kUncorrectable) trusted_from_ = now + 1;
    return decoded;
  }

  /// Whether a message that leaves the hold now was spared since it was checked.
  bool survived_hold(Cycle checked_at) const { return checked_at >= trusted_from_; }

 private:
  Cycle trusted_from_ = 0;
};

}  // namespace star
