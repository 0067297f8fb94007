#pragma once

#include <cstdint>
#include <list>
#include <memory>

namespace star {

/// What matching looks at.
struct MatchKey {
  std::uint64_t bits = 0;
  std::uint64_t sender = 0;  ///< A rank, or a nid above a pid.

  bool operator==(const MatchKey& other) const {
    return bits == other.bits && sender == other.sender;
  }
  MatchKey operator&(const MatchKey& mask) const {
    return {bits & mask.bits, sender & mask.sender};
  }
};

/// A key with wildcards where the mask is zero. A message has none; a list entry has nothing else.
struct MatchPattern {
  MatchKey key;
  MatchKey mask{~std::uint64_t{0}, ~std::uint64_t{0}};

  bool matches(const MatchPattern& other) const {
    const MatchKey both = mask & other.mask;
    return (key & both) == (other.key & both);
  }
};

/// An entry or an unexpected header, as its list sees it. All but the pattern is the list's own.
struct ListMember {
  MatchPattern pattern;
  std::list<std::shared_ptr<ListMember>>::iterator place;
  std::uint64_t serial = 0;  ///< Rises along a list that has an index.
  bool spilled = false;      ///< It is in host memory.
};

/// How far down a list the modelled hardware has gone.
struct Walk {
  std::uint64_t depth = 0;
  std::uint64_t spilled = 0;  ///< Of the members that make up the depth.
  std::uint64_t hits = 0;
};

}  // namespace star
