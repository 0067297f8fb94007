#include "star/memory/address_generator.h"

#include <algorithm>

#include "star/memory/pieces.h"

namespace star::memory {
namespace {

/// Below zero, the address wraps to one that no memory holds.
std::uint64_t stepped_address(const Access& access, std::uint32_t n) {
  return access.address +
         n * (access.pattern == Pattern::kStrided ? access.stride : std::int64_t{access.element});
}

std::uint64_t indexed_address(const Access& access, Index index) {
  return access.address + std::uint64_t{index} * access.element;
}

}  // namespace

bool in_range(const Access& access, const Storage& storage) {
  if (access.pattern == Pattern::kIndexed) {
    return storage.holds(access.list, access.count * sizeof(Index));
  }
  if (access.pattern == Pattern::kShortIndexed) {
    const Index* indices = access.indices.data();
    const Index highest = *std::max_element(indices, indices + access.count);
    return storage.holds(indexed_address(access, highest), access.element);
  }
  return storage.holds(access.address, access.element) &&
         storage.holds(stepped_address(access, access.count - 1), access.element);
}

std::optional<Addresses> generate_addresses(const Access& access, std::uint32_t piece,
                                            const Storage& storage) {
  const std::uint32_t first = piece_offset(piece) / access.element;
  Addresses found;
  found.elements = piece_length(access.bytes(), piece) / access.element;

  std::vector<Index> indices;
  if (access.pattern == Pattern::kShortIndexed) {
    indices.assign(access.indices.begin(), access.indices.end());
  } else if (access.pattern == Pattern::kIndexed) {
    indices.resize(found.elements);
    found.indices = {access.list + first * sizeof(Index), found.elements * sizeof(Index)};
    storage.read(found.indices->address, indices.data(), found.indices->length);
  }

  std::vector<Run>& runs = found.runs;
  for (std::uint32_t n = 0; n < found.elements; ++n) {
    const std::uint64_t address =
        indices.empty() ? stepped_address(access, first + n) : indexed_address(access, indices[n]);
    if (!storage.holds(address, access.element)) return std::nullopt;
    if (runs.empty() || runs.back().address + runs.back().length != address) {
      runs.push_back({address, 0});
    }
    runs.back().length += access.element;
  }
  return found;
}

}  // namespace star::memory
