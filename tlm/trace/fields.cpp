#include "star/trace/fields.h"

#include "star/message/package.h"
#include "star/trace/state_names.h"

namespace star {

const std::vector<Field>& package_fields() {
  constexpr unsigned kContext = kPayloadBits + kExtensionBits;
  static const std::vector<Field> kFields = {
      {"valid", kContext + kValidBit, 1},
      {"destination", kContext + kDestinationLsb, kDestinationBits},
      {"vc", kContext + kVcLsb, kVcBits},
      {"first", kContext + kFirstBit, 1},
      {"last", kContext + kLastBit, 1},
      {"program", kContext + kProgramLsb, kContextBits - kProgramLsb},
      {"extension", kPayloadBits, kExtensionBits, &extension_names()},
      {"payload", 0, kPayloadBits}};
  return kFields;
}

const std::vector<Field>& link_message_fields() {
  static const std::vector<Field> kFields = {
      {"valid", kCountBits + 21, 1},  {"spare", kCountBits + 20, 1},
      {"extra", kCountBits + 18, 2},  {"kind", kCountBits + 16, 2, &link_message_names()},
      {"channel", kCountBits + 8, 8}, {"attempt", kCountBits, 8},
      {"number", 0, kCountBits}};
  return kFields;
}

}  // namespace star
