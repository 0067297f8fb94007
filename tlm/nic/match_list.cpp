#include "star/nic/match_list.h"

#include <algorithm>
#include <iterator>

#include "star/nic/list_index.h"

namespace star {
namespace {

/// So many members are compared in less time than an index takes to keep and to ask.
constexpr std::size_t kShortWalk = 8;
constexpr std::size_t kShortList = 24;

/// An index grows with each member that it has ever had, so it is dropped once most are gone. That
/// is seldom enough for a new one to cost a constant amount for each member.
constexpr std::size_t kSerialsPerMember = 8;

}  // namespace

MatchList::MatchList(ListKind kind, LmeCore& core, PortalCounts& counts)
    : kind_(kind), core_(core), counts_(counts.of(kind)) {}

MatchList::~MatchList() = default;

void MatchList::push_back(const std::shared_ptr<ListMember>& member) {
  member->place = members_.insert(members_.end(), member);
  member->spilled = !core_.take_cell();
  spilled_ += member->spilled;
  if (index_) index_->add(*member);
  counts_ += {size()};
}

void MatchList::erase(ListMember& member) {
  if (index_ && index_->ranks().serials() > kSerialsPerMember * (size() - 1)) index_.reset();
  if (index_) index_->remove(member);
  spilled_ -= member.spilled;
  core_.free_cells(!member.spilled);
  front_.clear();
  members_.erase(member.place);
}

void MatchList::clear() {
  core_.free_cells(size() - spilled_);
  spilled_ = 0;
  index_.reset();
  front_.clear();
  members_.clear();
}

void MatchList::end_walk(const Walk& walk, LmeCore::Request& request) {
  counts_ += {0, 1, walk.depth, walk.depth};
  core_.add_walk(request, kind_, walk);
}

const ListMember* MatchList::next(const MatchPattern& pattern, const Filter& filter, Walk& walk,
                                  const ListMember* after) {
  if (after == nullptr && size() <= kShortList) return first_of_few(pattern, filter, walk);
  // A look-up tries every mask, so among many masks an early match is found sooner by walking.
  const std::size_t patience = std::max(kShortWalk, index_ ? index_->masks() : 0);
  std::size_t steps = 0;
  for (auto place = after != nullptr ? std::next(after->place) : members_.begin();
       place != members_.end(); ++place) {
    const ListMember& member = **place;
    if (steps++ == patience && index_covers(pattern)) {
      return look_up(pattern, filter, walk, member.serial);
    }
    ++walk.depth;
    walk.spilled += member.spilled;
    ++core_.statistics().compared;
    if (member.pattern.matches(pattern) && filter(member)) return &member;
  }
  return nullptr;
}

const ListMember* MatchList::first_of_few(const MatchPattern& pattern, const Filter& filter,
                                          Walk& walk) {
  for (std::size_t step = 0; step < size(); ++step) {
    if (step == front_.size()) {
      const auto place = step == 0 ? members_.begin() : std::next(front_.back().second->place);
      front_.emplace_back((*place)->pattern, place->get());
    }
    const auto& [its_pattern, member] = front_[step];
    ++walk.depth;
    if (spilled_ != 0) walk.spilled += member->spilled;
    ++core_.statistics().compared;
    if (its_pattern.matches(pattern) && filter(*member)) return member;
  }
  return nullptr;
}

bool MatchList::index_covers(const MatchPattern& pattern) {
  const bool of_headers = kind_ == ListKind::kUnexpected;
  if (!index_) {
    index_ = std::make_unique<ListIndex>(of_headers);
    for (const auto& member : members_) index_->add(*member);
  }
  return !of_headers || index_->cover(pattern.mask, members_);
}

const ListMember* MatchList::look_up(const MatchPattern& pattern, const Filter& filter, Walk& walk,
                                     std::uint64_t first_serial) {
  const ListMember* first = nullptr;
  index_->look_up(pattern, [&](const ListIndex::Bucket& bucket) {
    for (auto filed = bucket.lower_bound(first_serial);
         filed != bucket.end() && (first == nullptr || filed->first < first->serial); ++filed) {
      ++core_.statistics().compared;
      if (filter(*filed->second)) first = filed->second;
    }
  });
  if (first != nullptr) {
    index_->ranks().measure(*first, walk);
  } else {
    walk.depth = size();
    walk.spilled = spilled_;
  }
  return first;
}

}  // namespace star
