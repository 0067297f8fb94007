#pragma once

#include <algorithm>

#include "star/channel/fiber_slot.h"
#include "star/message/message.h"
#include "star/support/time.h"

namespace star {

/// For the errors of a message that passed: a word with more than one has become another code word.
inline bool spoils_a_word(const Message& errors) {
  return std::any_of(errors.words.begin(), errors.words.end(),
                     [](std::uint64_t word) { return (word & (word - 1)) != 0; });
}

/// Corrects or rejects each message that arrives on one physical channel. A rejection also drops
/// the messages in the hold, which the start of the same burst may have spoiled unseen.
class EdcPipe {
 public:
  DecodedMessage check(const Message& message, Cycle now) {
    const DecodedMessage decoded = decode(message);
    dark_from_ = kNever;
    if (decoded.status == secded::Status::kUncorrectable) trusted_from_ = now + 1;
    return decoded;
  }

  /// In place of check(), on a serial link: a CRC corrects nothing, and is taken to miss nothing.
  DecodedMessage check_crc(const FiberSlot& slot, Cycle now) {
    DecodedMessage decoded = check(slot.message, now);
    if (decoded.status == secded::Status::kClean && !slot.errors.any()) return decoded;
    trusted_from_ = now + 1;
    lanes_ = slot.lanes;
    return {decoded.package, secded::Status::kUncorrectable};
  }

  /// At the latest CRC that failed.
  LaneHealth lanes() const { return lanes_; }

  /// In place of check(), for a clock with no light.
  void lose_signal(Cycle now) {
    dark_from_ = std::min(dark_from_, now + 1);
    trusted_from_ = now + 1;
  }

  /// Whether a message that leaves the hold now was spared since it was checked.
  bool survived_hold(Cycle checked_at) const { return checked_at >= trusted_from_; }

  /// The incoming selector sees these a clock after the decoder.
  bool dark() const { return dark_from_ != kNever; }
  bool flags_loss(Cycle now) const { return now == dark_from_; }
  bool flags_error(Cycle now) const { return now == trusted_from_ && now != 0; }

 private:
  Cycle trusted_from_ = 0;
  Cycle dark_from_ = kNever;
  LaneHealth lanes_;
};

}  // namespace star
