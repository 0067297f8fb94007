#include "star/message/message.h"

#include <algorithm>

namespace star {
namespace {

using DataWords = std::array<std::uint64_t, kWordsPerMessage>;

static_assert(kDataBits == 33 && kPayloadBits == 128 && kExtensionBits == 5,
              "cut() and join() spell out where the fields cross the words");

DataWords cut(const Package& package) {
  const auto [low, high] = package.payload;
  return {field(low, 0, 33), low >> 33 | field(high, 0, 2) << 31, field(high, 2, 33),
          high >> 35 | field(package.extension, 0, 4) << 29,
          field(package.extension, 4, 1) | std::uint64_t{package.context.bits} << 1};
}

Package join(const DataWords& words) {
  return {{words[0] | words[1] << 33, words[1] >> 31 | words[2] << 2 | words[3] << 35},
          {static_cast<std::uint32_t>(words[4] >> 1)},
          static_cast<std::uint32_t>(words[3] >> 29 | field(words[4], 0, 1) << 4)};
}

}  // namespace

unsigned Message::weight() const {
  unsigned count = 0;
  for (const std::uint64_t word : words) count += __builtin_popcountll(word);
  return count;
}

Message& Message::operator^=(const Message& errors) {
  for (unsigned w = 0; w < kWordsPerMessage; ++w) words[w] ^= errors.words[w];
  return *this;
}

Message encode(const Package& package) {
  Message message{cut(package)};
  for (std::uint64_t& word : message.words) word = secded::encode(word);
  return message;
}

DecodedMessage decode(const Message& message) {
  DecodedMessage decoded;
  DataWords data{};
  for (unsigned w = 0; w < kWordsPerMessage; ++w) {
    const secded::Decoded word = secded::decode(message.words[w]);
    data[w] = word.data;
    decoded.syndromes[w] = word.syndrome;
    decoded.status = std::max(decoded.status, word.status);
  }
  decoded.package = join(data);
  return decoded;
}

}  // namespace star
