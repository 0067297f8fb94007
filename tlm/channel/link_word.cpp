#include "star/channel/link_word.h"

#include <boost/crc.hpp>

namespace star {
namespace {

std::uint64_t with_crc(std::uint64_t fields) {
  boost::crc_optimal<16, 0x1021, 0xffff, 0, true, true> crc;
  for (unsigned lsb = 0; lsb < kWordCrcLsb; lsb += 8) crc.process_byte(field(fields, lsb, 8));
  return fields | std::uint64_t{crc.checksum()} << kWordCrcLsb;
}

}  // namespace

std::uint64_t LinkWord::pack() const {
  return with_crc(ack | std::uint64_t{credit.vc} << kWordVcLsb |
                  std::uint64_t{credit.count} << kWordCreditLsb |
                  static_cast<std::uint64_t>(credit.empty) << kWordEmptyBit);
}

std::optional<LinkWord> LinkWord::unpack(std::uint64_t bits) {
  if (with_crc(field(bits, 0, kWordCrcLsb)) != bits) return std::nullopt;
  return LinkWord{wrap_count(bits),
                  {wrap_count(bits >> kWordCreditLsb),
                   static_cast<std::uint8_t>(field(bits, kWordVcLsb, kVcBits)),
                   field(bits, kWordEmptyBit, 1) != 0}};
}

}  // namespace star
