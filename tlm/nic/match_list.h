#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <vector>

#include "star/nic/list_member.h"
#include "star/nic/lme_core.h"

namespace star {

class ListIndex;

/// A priority, overflow or unexpected list. It gets an index when a search goes deep, so a short
/// list pays for none.
class MatchList {
 public:
  /// Whether a member whose pattern matches will do.
  using Filter = std::function<bool(const ListMember&)>;

  MatchList(ListKind kind, LmeCore& core, PortalCounts& counts);
  MatchList(const MatchList&) = delete;
  MatchList& operator=(const MatchList&) = delete;
  ~MatchList();

  bool empty() const { return members_.empty(); }
  std::size_t size() const { return members_.size(); }

  void push_back(const std::shared_ptr<ListMember>& member);
  void erase(ListMember& member);
  void clear();

  /// Gives the first member that matches and passes the filter, or null; `walk` gets as far.
  /// To go on, pass the same walk, and as `after` what the last call gave.
  template <typename Member>
  std::shared_ptr<Member> find(const MatchPattern& pattern, const Filter& filter, Walk& walk,
                               const ListMember* after = nullptr) {
    const ListMember* found = next(pattern, filter, walk, after);
    if (found == nullptr) return nullptr;
    ++walk.hits;
    return std::static_pointer_cast<Member>(*found->place);
  }

  /// Counts a search that has ended, and adds its cost to the request.
  void end_walk(const Walk& walk, LmeCore::Request& request);

 private:
  const ListMember* next(const MatchPattern& pattern, const Filter& filter, Walk& walk,
                         const ListMember* after);
  const ListMember* first_of_few(const MatchPattern& pattern, const Filter& filter, Walk& walk);
  bool index_covers(const MatchPattern& pattern);
  const ListMember* look_up(const MatchPattern& pattern, const Filter& filter, Walk& walk,
                            std::uint64_t first_serial);

  const ListKind kind_;
  LmeCore& core_;
  ListCounts& counts_;
  std::list<std::shared_ptr<ListMember>> members_;
  std::uint64_t spilled_ = 0;
  std::unique_ptr<ListIndex> index_;

  /// The patterns that a short list starts with, side by side, as far as it has been walked since
  /// it last lost a member. With many NICs, each member that is visited misses the cache.
  std::vector<std::pair<MatchPattern, const ListMember*>> front_;
};

}  // namespace star
