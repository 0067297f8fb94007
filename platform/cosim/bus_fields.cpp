#include "platform/cosim/bus_fields.h"

namespace star {

std::vector<Field> fields_of(const Bus& bus) {
  constexpr unsigned kWord = secded::kWordBits;
  switch (bus.lane_width()) {
    case kPackageBits:
      return package_fields();
    case kMessageBits:
      return {{"word0", 0, kWord},
              {"word1", kWord, kWord},
              {"word2", 2 * kWord, kWord},
              {"word3", 3 * kWord, kWord},
              {"word4", 4 * kWord, kWord}};
    case kLinkMessageBits:
      return link_message_fields();
    case omb::kFiberBits:
      return {{"training", 0, kTrainingBits},
              {"frame", kTrainingBits, omb::kFiberBits - kTrainingBits}};
    default:
      return {};
  }
}

}  // namespace star
