#include "platform/cosim/bus_fields.h"

namespace star {

std::vector<BusField> fields_of(const Bus& bus) {
  constexpr unsigned kContext = kPayloadBits + kExtensionBits;
  constexpr unsigned kWord = secded::kWordBits;
  switch (bus.lane_width()) {
    case kPackageBits:
      return {{"payload", 0, kPayloadBits},
              {"extension", kPayloadBits, kExtensionBits},
              {"destination", kContext + kDestinationLsb, kDestinationBits},
              {"vc", kContext + kVcLsb, kVcBits},
              {"valid", kContext + kValidBit, 1},
              {"first", kContext + kFirstBit, 1},
              {"last", kContext + kLastBit, 1},
              {"program", kContext + kProgramLsb, kContextBits - kProgramLsb}};
    case kMessageBits:
      return {{"word0", 0, kWord},
              {"word1", kWord, kWord},
              {"word2", 2 * kWord, kWord},
              {"word3", 3 * kWord, kWord},
              {"word4", 4 * kWord, kWord}};
    case kLinkMessageBits:
      return {{"number", 0, kCountBits},      {"attempt", kCountBits, 8},
              {"channel", kCountBits + 8, 8}, {"kind", kCountBits + 16, 2},
              {"extra", kCountBits + 18, 2},  {"spare", kCountBits + 20, 1},
              {"valid", kCountBits + 21, 1}};
    case omb::kFiberBits:
      return {{"training", 0, kTrainingBits},
              {"frame", kTrainingBits, omb::kFiberBits - kTrainingBits}};
    default:
      return {};
  }
}

}  // namespace star
