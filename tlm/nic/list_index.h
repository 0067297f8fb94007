#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <unordered_map>

#include <tsl/robin_map.h>

#include "star/nic/list_ranks.h"

namespace star {

/// Spares the simulator the walk of a long list; the modelled hardware has no such thing. Members
/// are filed by what is left of their keys under a mask, and ranked, which gives a walk's length.
class ListIndex {
 public:
  using Bucket = std::map<std::uint64_t, ListMember*>;  ///< By serial.

  struct Hash {
    std::size_t operator()(const MatchKey& key) const;
  };
  using Table = tsl::robin_map<MatchKey, Bucket, Hash>;

  /// An entry is filed under its own mask. A header has no wildcards, so it is filed under every
  /// mask that has been asked for.
  explicit ListIndex(bool of_headers) : of_headers_(of_headers) {}

  /// Gives the member the next serial.
  void add(ListMember& member);
  void remove(const ListMember& member);

  /// For headers. Says whether there is a table for the mask, which it makes if there is room.
  bool cover(const MatchKey& mask, const std::list<std::shared_ptr<ListMember>>& members);

  std::size_t masks() const { return tables_.size(); }

  /// Calls `visit` for each bucket of members that match the pattern.
  template <typename Visit>
  void look_up(const MatchPattern& pattern, Visit&& visit) const {
    for (const auto& [mask, table] : tables_) {
      if (of_headers_ && !(mask == pattern.mask)) continue;
      const auto bucket = table.find(pattern.key & mask);
      if (bucket != table.end()) visit(bucket->second);
    }
  }

  const ListRanks& ranks() const { return ranks_; }

 private:
  const bool of_headers_;
  std::unordered_map<MatchKey, Table, Hash> tables_;  ///< By mask.
  ListRanks ranks_;
};

}  // namespace star
