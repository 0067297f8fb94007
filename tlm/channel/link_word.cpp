#include "star/channel/link_word.h"

#include <array>

#include <boost/crc.hpp>

namespace star {
namespace {

constexpr unsigned kFieldBytes = kWordCrcLsb / 8;

std::uint16_t crc_of(std::uint64_t fields) {
  boost::crc_optimal<16, 0x1021, 0xffff, 0, true, true> crc;
  for (unsigned byte = 0; byte < kFieldBytes; ++byte) crc.process_byte(field(fields, 8 * byte, 8));
  return crc.checksum();
}

/// The CRC is linear, so the bytes' parts of it can be looked up side by side.
std::uint64_t with_crc(std::uint64_t fields) {
  static const auto parts = [] {
    std::array<std::array<std::uint16_t, 256>, kFieldBytes> table{};
    for (unsigned byte = 0; byte < kFieldBytes; ++byte) {
      for (std::uint64_t value = 0; value < 256; ++value) {
        table[byte][value] = crc_of(value << 8 * byte) ^ (byte == 0 ? 0 : crc_of(0));
      }
    }
    return table;
  }();
  std::uint64_t crc = 0;
  for (unsigned byte = 0; byte < kFieldBytes; ++byte)
    crc ^= parts[byte][field(fields, 8 * byte, 8)];
  return fields | crc << kWordCrcLsb;
}

}  // namespace

std::uint64_t LinkWord::pack() const {
  return with_crc(ack | std::uint64_t{credit.vc} << kWordVcLsb |
                  std::uint64_t{credit.count} << kWordCreditLsb |
                  static_cast<std::uint64_t>(credit.empty) << kWordEmptyBit);
}

bool LinkWord::is_whole(std::uint64_t bits) {
  return with_crc(field(bits, 0, kWordCrcLsb)) == bits;
}

}  // namespace star
