#include "star/message/message.h"

#include <algorithm>
#include <cstring>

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

/// Callers copy sixteen bytes at a time, and a load that spans two recent stores must wait for
/// both.
void store_together(void* place, std::uint64_t low, std::uint64_t high) {
  using Pair = std::uint64_t __attribute__((vector_size(16)));
  const Pair pair = {low, high};
  std::memcpy(place, &pair, sizeof pair);
}

void join(const DataWords& words, Package& package) {
  store_together(&package.payload, words[0] | words[1] << 33,
                 words[1] >> 31 | words[2] << 2 | words[3] << 35);
  package.context.bits = words[4] >> 1;
  package.extension = words[3] >> 29 | field(words[4], 0, 1) << 4;
}

}  // namespace

unsigned Message::weight() const {
  if (!any()) return 0;
  unsigned count = 0;
  for (const std::uint64_t word : words) count += __builtin_popcountll(word);
  return count;
}

Message encode(const Package& package) {
  DataWords words = cut(package);
  for (std::uint64_t& word : words) word = secded::encode(word);
  Message message;
  store_together(message.words.data(), words[0], words[1]);
  store_together(&message.words[2], words[2], words[3]);
  message.words[4] = words[4];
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
  join(data, decoded.package);
  return decoded;
}

}  // namespace star
