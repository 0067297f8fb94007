#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "star/nic/command.h"

namespace star {

/// The host memory behind a descriptor or an entry, as one range of offsets: consecutive bytes,
/// iovecs, or equal blocks a stride apart.
class Region {
 public:
  Region() = default;
  Region(Address start, ptl_size_t size) : start_(start), size_(size) {}

  /// Gives nothing if a descriptor's layout is too large, or cannot be read.
  /// `read(address, to, bytes)` says whether it could.
  template <typename Read>
  static std::optional<Region> describe(Address start, ptl_size_t length, unsigned options,
                                        int max_iovecs, Read&& read);

  ptl_size_t size() const { return size_; }

  /// The address that the descriptor was given, which tells regions apart.
  Address name() const { return start_; }

  /// Past the end, it goes on from the last piece.
  Address address(ptl_size_t offset) const { return piece_at(offset).first; }

  /// Calls `visit(address, bytes)` for each piece of a range within the region, in order.
  template <typename Visit>
  void walk(ptl_size_t offset, ptl_size_t length, Visit&& visit) const {
    while (length != 0) {
      const auto [address, room] = piece_at(offset);
      const ptl_size_t bytes = std::min(length, room);
      visit(address, bytes);
      offset += bytes;
      length -= bytes;
    }
  }

 private:
  struct Layout {
    std::vector<std::pair<ptl_size_t, Address>> pieces;  ///< Their first offsets; none is empty.
    ptl_strided_t strided{};                             ///< If there are no pieces.
  };

  /// The address of an offset, and how many bytes follow it there.
  std::pair<Address, ptl_size_t> piece_at(ptl_size_t offset) const {
    if (!layout_) return {start_ + offset, PTL_SIZE_MAX};
    const auto& [pieces, strided] = *layout_;
    if (pieces.empty()) {
      const ptl_size_t within = offset % strided.block;
      return {address_of(strided.base) + offset / strided.block * strided.stride + within,
              strided.block - within};
    }
    const auto next =
        std::upper_bound(pieces.begin(), pieces.end(), std::pair(offset, ~Address{0}));
    const auto [first, address] = *std::prev(next);
    return {address + (offset - first), next == pieces.end() ? PTL_SIZE_MAX : next->first - offset};
  }

  Address start_ = 0;
  ptl_size_t size_ = 0;
  std::shared_ptr<const Layout> layout_;  ///< Null for consecutive bytes.
};

template <typename Read>
std::optional<Region> Region::describe(Address start, ptl_size_t length, unsigned options,
                                       int max_iovecs, Read&& read) {
  const unsigned kind = options & (PTL_IOVEC | PTL_STRIDED);
  if (kind == 0) return Region(start, length);
  Region region(start, 0);
  Layout layout;
  if (kind == PTL_STRIDED) {
    if (!read(start, &layout.strided, sizeof(layout.strided)) ||
        __builtin_mul_overflow(length, layout.strided.block, &region.size_)) {
      return std::nullopt;
    }
  } else {
    if (kind != PTL_IOVEC || length > static_cast<ptl_size_t>(max_iovecs)) return std::nullopt;
    std::vector<ptl_iovec_t> iovecs(length);
    if (!read(start, iovecs.data(), length * sizeof(ptl_iovec_t))) return std::nullopt;
    for (const auto& [base, bytes] : iovecs) {
      if (bytes != 0) layout.pieces.emplace_back(region.size_, address_of(base));
      if (__builtin_add_overflow(region.size_, bytes, &region.size_)) return std::nullopt;
    }
  }
  if (region.size_ != 0) region.layout_ = std::make_shared<const Layout>(std::move(layout));
  return region;
}

}  // namespace star
