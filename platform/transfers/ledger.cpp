#include "platform/transfers/ledger.h"

#include <fmt/core.h>

#include "star/support/mix.h"

namespace star {
namespace {

// The bits of an address's state.
constexpr std::uint8_t kFilled = 1;
constexpr std::uint8_t kAwaited = 2;
constexpr std::uint8_t kWritten = 4;

}  // namespace

/// Old values are odd and new ones even, and neither is the zero of an untouched memory.
std::uint8_t Ledger::value(std::uint64_t address, bool is_new) const {
  const std::uint64_t mixed = mix_bits(mix_bits(address ^ key_ << 32));
  return 2 * (mixed % 127) + (is_new ? 2 : 1);
}

Bytes Ledger::states(const Runs& runs) const {
  Bytes all;
  for (const auto [address, length] : runs) {
    all.resize(all.size() + length);
    states_.read(address, &all[all.size() - length], length);
  }
  return all;
}

Bytes Ledger::begin_write(const Runs& runs) {
  Bytes data;
  for (const memory::Run& run : runs) {
    Bytes marks = states({run});
    for (std::size_t n = 0; n < run.length; ++n) {
      marks[n] |= kAwaited;
      data.push_back(value(run.address + n, true));
    }
    states_.write(run.address, marks.data(), run.length);
  }
  return data;
}

Ledger::Problem Ledger::end_write(const Runs& runs) const {
  for (const memory::Run& run : runs) {
    const Bytes marks = states({run});
    for (std::size_t n = 0; n < run.length; ++n) {
      if ((marks[n] & kWritten) == 0) return fmt::format("left {:#x} unwritten", run.address + n);
    }
  }
  return std::nullopt;
}

Bytes Ledger::begin_read(const Runs& runs, memory::Storage& storage) {
  filling_ = true;
  for (const memory::Run& run : runs) {
    Bytes marks = states({run});
    Bytes data(run.length);
    storage.read(run.address, data.data(), run.length);
    for (std::size_t n = 0; n < run.length; ++n) {
      if ((marks[n] & (kFilled | kWritten)) == 0) data[n] = value(run.address + n, false);
      marks[n] |= kFilled;
    }
    storage.write(run.address, data.data(), run.length);
    states_.write(run.address, marks.data(), run.length);
  }
  filling_ = false;
  return states(runs);
}

/// A byte that was written during the read may have either value.
Ledger::Problem Ledger::end_read(const Runs& runs, const Bytes& states_before,
                                 const Bytes& data) const {
  const Bytes states_after = states(runs);
  std::size_t n = 0;
  for (const memory::Run& run : runs) {
    for (std::uint64_t address = run.address; address < run.address + run.length; ++address, ++n) {
      const std::uint8_t expected = value(address, (states_after[n] & kWritten) != 0);
      if (data[n] == expected || data[n] == value(address, (states_before[n] & kWritten) != 0)) {
        continue;
      }
      return fmt::format("brought wrong data: {:#04x} from {:#x}, which holds {:#04x}", data[n],
                         address, expected);
    }
  }
  return std::nullopt;
}

void Ledger::observe(std::uint64_t address, const std::uint8_t* data, std::size_t length) {
  if (filling_) return;
  Bytes marks = states({{address, length}});
  for (std::size_t n = 0; n < length; ++n) {
    const bool right = (marks[n] & kAwaited) != 0 && data[n] == value(address + n, true);
    if (!right && !wrong_write_) {
      wrong_write_ =
          fmt::format("got wrong data: no transfer wrote {:#04x} to {:#x}", data[n], address + n);
    }
    marks[n] |= kWritten;
  }
  states_.write(address, marks.data(), length);
}

}  // namespace star
