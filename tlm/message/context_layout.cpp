#include "star/message/context_layout.h"

#include <array>
#include <stdexcept>

#include <fmt/core.h>

#include "star/support/require.h"

namespace star {
namespace {

int bits_for(unsigned values) { return values < 2 ? 0 : 32 - __builtin_clz(values - 1); }

}  // namespace

std::uint32_t ContextLayout::program(Context context) const {
  std::uint32_t value = 0;
  unsigned place = 0;
  for (std::uint32_t left = program_mask(); left != 0; left &= left - 1) {
    value |= field(context.bits, __builtin_ctz(left), 1) << place++;
  }
  return value;
}

std::uint32_t ContextLayout::place_program(std::uint32_t value) const {
  require_range<std::uint64_t>("the program's part of a context", value, 0,
                               low_mask(__builtin_popcount(program_mask())));
  std::uint32_t bits = 0;
  for (std::uint32_t left = program_mask(); left != 0; left &= left - 1, value >>= 1) {
    bits |= (value & 1) << __builtin_ctz(left);
  }
  return bits;
}

void ContextLayout::validate(unsigned nodes, unsigned vcs) const {
  struct Need {
    const char* name;
    ContextField field;
    unsigned least_values;
    unsigned most_values;
  };
  const std::array<Need, 5> needs = {{{"destination", destination, nodes, kMaxNodes},
                                      {"vc", vc, vcs, kMaxVcs},
                                      {"valid", valid, 2, 2},
                                      {"first", first, 2, 2},
                                      {"last", last, 2, 2}}};
  for (const Need& need : needs) {
    const int bits = __builtin_popcount(need.field.mask());
    const int least = bits_for(need.least_values);
    const int most = bits_for(need.most_values);
    if (bits < least || bits > most) {
      throw std::invalid_argument(fmt::format("context.{} has {} bits; expected {} {}", need.name,
                                              bits, bits < least ? "at least" : "at most",
                                              bits < least ? least : most));
    }
    for (const Need* other = needs.data(); other != &need; ++other) {
      if (const std::uint32_t shared = need.field.mask() & other->field.mask()) {
        throw std::invalid_argument(fmt::format("context.{} and context.{} both use bit {}",
                                                other->name, need.name, __builtin_ctz(shared)));
      }
    }
  }
}

}  // namespace star
