#include "star/message/secded.h"

namespace star::secded {
namespace {

constexpr std::array<std::uint64_t, kCheckBits> kRows = {
    kCheckRow0, kCheckRow1, kCheckRow2, kCheckRow3, kCheckRow4, kCheckRow5, kCheckRow6};

constexpr std::uint64_t parities(std::uint64_t data) {
  std::uint64_t check = 0;
  for (unsigned row = 0; row < kCheckBits; ++row) {
    check |= static_cast<std::uint64_t>(__builtin_parityll(data & kRows[row])) << row;
  }
  return check;
}

constexpr Tables make_tables() {
  static_assert(kDataBits == 3 * kThirdBits);
  Tables tables{};
  for (unsigned third = 0; third < 3; ++third) {
    for (std::uint64_t value = 0; value < 1U << kThirdBits; ++value) {
      tables.check_bits[third][value] = parities(value << third * kThirdBits);
    }
  }
  for (std::uint8_t& check : tables.check_bits[0]) check ^= kCheckInversion;

  for (Status& status : tables.statuses) status = Status::kUncorrectable;
  tables.statuses[0] = Status::kClean;
  for (unsigned bit = 0; bit < kWordBits; ++bit) {
    const std::uint64_t error = std::uint64_t{1} << bit;
    const std::uint64_t syndrome = parities(error) ^ (error >> kDataBits);
    tables.repairs[syndrome] = field(error, 0, kDataBits);
    tables.statuses[syndrome] = Status::kCorrected;
  }
  return tables;
}

}  // namespace

constexpr Tables kTables = make_tables();

}  // namespace star::secded
