#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "star/memory/controller.h"
#include "star/memory/formats.h"
#include "star/memory/storage.h"

namespace star::memory {

/// Where one piece of a transfer lies.
struct Addresses {
  std::vector<Run> runs;       ///< In the order of the data.
  std::optional<Run> indices;  ///< The part of an index list that was read to find them.
  std::uint32_t elements = 0;
};

/// Whether all lies in the memory that a request shows by itself: of a list, not its indices.
bool in_range(const Access& access, const Storage& storage);

/// For an access that is in_range(). Gives nothing if a listed index leads outside the memory.
std::optional<Addresses> generate_addresses(const Access& access, std::uint32_t piece,
                                            const Storage& storage);

}  // namespace star::memory
