#include "star/memory/storage.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include <fmt/core.h>

namespace star::memory {

/// Calls `visit(page's address, offset in it, bytes done, bytes in it)`.
template <typename Visit>
void Storage::for_each_page(std::uint64_t address, std::size_t length, Visit&& visit) const {
  if (!holds(address, length)) {
    throw std::out_of_range(
        fmt::format("{} B at {:#x} lie outside a memory of {} B", length, address, size_));
  }
  for (std::size_t done = 0; done < length;) {
    const std::size_t offset = (address + done) % kPageBytes;
    const std::size_t part = std::min(length - done, kPageBytes - offset);
    visit(address + done - offset, offset, done, part);
    done += part;
  }
}

void Storage::read(std::uint64_t address, void* data, std::size_t length) const {
  for_each_page(address, length, [&](auto page, auto offset, auto done, auto part) {
    std::uint8_t* to = static_cast<std::uint8_t*>(data) + done;
    if (const auto found = pages_.find(page); found != pages_.end()) {
      std::memcpy(to, &found->second[offset], part);
    } else {
      std::memset(to, 0, part);
    }
  });
}

void Storage::write(std::uint64_t address, const void* data, std::size_t length) {
  for_each_page(address, length, [&](auto page, auto offset, auto done, auto part) {
    std::memcpy(&pages_[page][offset], static_cast<const std::uint8_t*>(data) + done, part);
  });
  if (observer_) observer_(address, static_cast<const std::uint8_t*>(data), length);
}

}  // namespace star::memory
