#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "platform/transfers/ledger.h"

namespace star {
namespace {

using testing::HasSubstr;
using testing::Optional;

struct LedgerTest : testing::Test {
  LedgerTest() {
    storage.observe([this](auto... write) { ledger.observe(write...); });
  }

  Bytes stored() const {
    Bytes data(8);
    storage.read(16, data.data(), data.size());
    return data;
  }

  const Ledger::Runs runs = {{16, 8}};
  memory::Storage storage{64};
  Ledger ledger{64, 1};
};

TEST_F(LedgerTest, FindsAWriteThatIsMissingOrMisplaced) {
  const Bytes data = ledger.begin_write(runs);
  storage.write(16, data.data(), 7);
  EXPECT_THAT(ledger.end_write(runs), Optional(HasSubstr("left 0x17 unwritten")));
  storage.write(23, &data[7], 1);
  EXPECT_FALSE(ledger.end_write(runs));
  EXPECT_FALSE(ledger.wrong_write());
  storage.write(24, &data[7], 1);
  EXPECT_THAT(ledger.wrong_write(), Optional(HasSubstr("to 0x18")));
}

TEST_F(LedgerTest, TakesOldDataOnlyFromAReadThatBeganBeforeTheWrite) {
  const Bytes early = ledger.begin_read(runs, storage);
  const Bytes old_data = stored();
  const Bytes new_data = ledger.begin_write(runs);
  EXPECT_TRUE(ledger.end_read(runs, early, new_data));
  storage.write(16, new_data.data(), new_data.size());
  EXPECT_FALSE(ledger.end_read(runs, early, old_data));
  EXPECT_FALSE(ledger.end_read(runs, early, new_data));
  EXPECT_TRUE(ledger.end_read(runs, early, Bytes(8)));

  const Bytes late = ledger.begin_read(runs, storage);
  EXPECT_FALSE(ledger.end_read(runs, late, stored()));
  EXPECT_THAT(ledger.end_read(runs, late, old_data), Optional(HasSubstr("wrong data")));
}

}  // namespace
}  // namespace star
