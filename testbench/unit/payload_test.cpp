#include <numeric>
#include <stdexcept>
#include <tuple>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "star/payload/formats.h"
#include "star/payload/index_list.h"

namespace star {
namespace {

using testing::ElementsAre;

std::uint64_t any_word() { return *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()); }

Package package_of(std::uint32_t extension, std::uint64_t high, std::uint64_t low) {
  Package package;
  package.extension = extension;
  package.payload = {low, high};
  return package;
}

auto bits_of(const Package& package) {
  return std::tuple(package.extension, package.payload.high, package.payload.low);
}

template <typename Format>
void expect_layout(const Format& format, std::uint32_t code, std::uint64_t high,
                   std::uint64_t low) {
  const Package expected = package_of(code, high, low);
  EXPECT_EQ(bits_of(pack(format)), bits_of(expected));
  EXPECT_EQ(bits_of(pack(std::get<Format>(unpack(expected)))), bits_of(expected));
}

template <typename Call>
std::string error_of(const Call& call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "";
}

std::string pack_error(const TypedPayload& typed) {
  return error_of([&] { pack(typed); });
}

TEST(PayloadLayout, TwoDoubles) {
  expect_layout(TwoDoubles{{1.0, 0b01}, {-2.0, 0b10}}, 0b0'10'01, 0xc000'0000'0000'0000,
                0x3ff0'0000'0000'0000);
}

TEST(PayloadLayout, IndexedDouble) {
  expect_layout(IndexedDouble{{1.0, 0b10}, join_indices({7, 9}, 32)}, 0b1'10'00,
                0x0000'0009'0000'0007, 0x3ff0'0000'0000'0000);
}

TEST(PayloadLayout, RawBytes) {
  RawBytes raw;
  std::iota(raw.bytes.begin(), raw.bytes.end(), 0xf0);
  expect_layout(raw, 0b10001, 0xfffe'fdfc'fbfa'f9f8, 0xf7f6'f5f4'f3f2'f1f0);
}

template <typename Four, typename Two, typename One, typename Six>
void expect_packed_layouts(std::uint32_t kind) {
  expect_layout(Four{{{{0xa001}, 1}, {{0xb002}, 0}, {{0xc003}, 0x300}, {{0xd004}, 0xfffe}}},
                0b1'00'00 | kind, 0xfffe'0300'0000'0001, 0xd004'c003'b002'a001);
  expect_layout(Two{{{{0xa000'0001}, 5}, {{0xb000'0002}, 0xffff'fffe}}}, 0b1'01'00 | kind,
                0xffff'fffe'0000'0005, 0xb000'0002'a000'0001);
  expect_layout(One{{{{0xa000'0000'0000'0001}, 0xffff'ffff'ffff'fffe}}}, 0b1'10'00 | kind,
                0xffff'ffff'ffff'fffe, 0xa000'0000'0000'0001);
  const std::uint64_t indices = 0b11110'10000'00100'00011'00010'00001;
  expect_layout(
      Six{{{{0xa1}, 1}, {{0xb2}, 2}, {{0xc3}, 3}, {{0xd4}, 4}, {{0xe5}, 16}, {{0xf006}, 30}}},
      0b1'11'00 | kind, indices << 32 | 0xf006'00e5, 0x00d4'00c3'00b2'00a1);
}

TEST(PayloadLayout, PackedFloats) {
  expect_packed_layouts<Floats4x16, Floats2x32, Floats1x64, Floats6x16>(0b10);
}

TEST(PayloadLayout, PackedPosits) {
  expect_packed_layouts<Posits4x16, Posits2x32, Posits1x64, Posits6x16>(0b11);
}

TEST(PayloadLayout, EmptySlotsHaveAnIndexOfAllOnes) {
  expect_layout(Floats4x16{{{{0x3c00}, 8}}}, 0b10010, 0xffff'ffff'ffff'0008, 0x3c00);
  expect_layout(Posits1x64{}, 0b11011, 0xffff'ffff'ffff'ffff, 0);
  expect_layout(Posits6x16{}, 0b11111, 0x3fff'ffff'0000'0000, 0);
}

TEST(Payload, SkipsAnEmptySlotBeforeAFullOne) {
  const auto packed = std::get<Posits2x32>(
      unpack(package_of(0b10111, 0x0000'0005'ffff'ffff, 0x4000'0000'1234'5678)));
  ASSERT_EQ(packed.components.size(), 1U);
  EXPECT_EQ(packed.components[0].number.to_double(), 1);
  EXPECT_EQ(packed.components[0].index, 5U);
}

TEST(Payload, ReportsCodesWithNoFormatAsReserved) {
  std::vector<std::uint32_t> reserved;
  for (std::uint32_t code = 0; code < 32; ++code) {
    const TypedPayload typed = unpack(package_of(code, 2, 1));
    if (const auto* found = std::get_if<ReservedPayload>(&typed)) {
      reserved.push_back(found->extension);
    }
  }
  EXPECT_THAT(reserved, ElementsAre(0b10101, 0b11001, 0b11101));
  for (std::uint32_t code = 32; code < 128; ++code) {
    EXPECT_TRUE(std::holds_alternative<ReservedPayload>(unpack(package_of(code, 2, 1)))) << code;
  }
}

RC_GTEST_PROP(Payload, PacksWhatItUnpackedUnderEveryCode, ()) {
  for (std::uint32_t code = 0; code < 32; ++code) {
    std::uint64_t high = any_word();
    if (code >= 0b11110) {
      // Six slots leave two bits unused, and a random 5-bit index is often the empty mark.
      high &= low_mask(32);
      for (unsigned slot = 0; slot < 6; ++slot) high |= any_word() % 31 << (32 + 5 * slot);
    } else if ((code & 0b10010) == 0b10010) {
      high &= ~(std::uint64_t{0x0001'0001'0001'0001} << any_word() % 16);
    }
    const Package package = package_of(code, high, any_word());
    RC_ASSERT(bits_of(pack(unpack(package))) == bits_of(package));
  }
}

TEST(Payload, CarriesASignallingNanUnchanged) {
  const Package package = package_of(0b0'11'01, 0xfff0'0000'0000'0123, 0x7ff0'0000'0000'0001);
  EXPECT_EQ(bits_of(pack(unpack(package))), bits_of(package));
}

TEST(Payload, CarriesTwoBitsMoreThanADouble) {
  const long double x = 1 + 0x1p-54L;
  const long double y = -1 - 0x1p-53L;
  const auto pair = std::get<TwoDoubles>(
      unpack(pack(TwoDoubles{GuardedDouble::from(x), GuardedDouble::from(y)})));
  EXPECT_EQ(pair.first.to_long_double(), x);
  EXPECT_EQ(pair.second.to_long_double(), y);
}

TEST(Payload, NamesWhatDoesNotFit) {
  EXPECT_EQ(pack_error(TwoDoubles{{1, 4}, {}}), "the first double's guard is 4; expected 0 to 3");
  EXPECT_EQ(pack_error(TwoDoubles{{}, {1, 5}}), "the second double's guard is 5; expected 0 to 3");
  EXPECT_EQ(pack_error(IndexedDouble{{1, 4}, 0}),
            "the indexed double's guard is 4; expected 0 to 3");
  EXPECT_EQ(pack_error(Floats4x16{{{{}, 0}, {{}, 65535}}}),
            "the index of component 1 is 65535; expected 0 to 65534");
  EXPECT_EQ(pack_error(Posits6x16{{{{}, 32}}}), "the index of component 0 is 32; expected 0 to 30");
  EXPECT_EQ(pack_error(Floats6x16{std::vector<Floats6x16::Component>(7)}),
            "the number of components is 7; expected 0 to 6");
  EXPECT_EQ(pack_error(ReservedPayload{kRawBytes, {}}),
            "the extension code is 0b10001; expected a reserved one");
  EXPECT_EQ(pack_error(ReservedPayload{32, {}}), "the extension code is 32; expected 0 to 31");
}

RC_GTEST_PROP(IndexList, SplitsWhatItJoinedAtEveryWidth, ()) {
  for (unsigned width = 1; width <= 64; ++width) {
    std::vector<std::uint64_t> indices(64 / width);
    for (std::uint64_t& index : indices) index = any_word() >> (64 - width);
    RC_ASSERT(split_indices(join_indices(indices, width), width) == indices);
  }
}

TEST(IndexList, NamesWhatDoesNotFit) {
  EXPECT_EQ(error_of([] {
              join_indices({255, 256}, 8);
            }),
            "index 1 of the list is 256; expected 0 to 255");
  EXPECT_EQ(error_of([] {
              join_indices({1, 2, 3}, 22);
            }),
            "the number of indices is 3; expected 0 to 2");
  EXPECT_EQ(error_of([] { join_indices({}, 0); }), "the width of an index is 0; expected 1 to 64");
  EXPECT_EQ(error_of([] { split_indices(0, 65); }),
            "the width of an index is 65; expected 1 to 64");
}

}  // namespace
}  // namespace star
