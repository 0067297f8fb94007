#include "star/payload/index_list.h"

#include "star/support/require.h"

namespace star {
namespace {

constexpr unsigned kListBits = 64;

std::uint64_t largest_index(unsigned width) {
  require_range("the width of an index", width, 1U, kListBits);
  return ~std::uint64_t{0} >> (kListBits - width);
}

}  // namespace

std::uint64_t join_indices(const std::vector<std::uint64_t>& indices, unsigned width) {
  const std::uint64_t largest = largest_index(width);
  require_range<std::size_t>("the number of indices", indices.size(), 0, kListBits / width);
  std::uint64_t list = 0;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    require_range<std::uint64_t>(fmt::format("index {} of the list", i), indices[i], 0, largest);
    list |= indices[i] << (i * width);
  }
  return list;
}

std::vector<std::uint64_t> split_indices(std::uint64_t list, unsigned width) {
  const std::uint64_t largest = largest_index(width);
  std::vector<std::uint64_t> indices;
  for (unsigned lsb = 0; lsb + width <= kListBits; lsb += width) {
    indices.push_back(list >> lsb & largest);
  }
  return indices;
}

}  // namespace star
