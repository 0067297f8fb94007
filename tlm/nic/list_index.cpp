#include "star/nic/list_index.h"

#include <utility>

#include <boost/container_hash/hash.hpp>

namespace star {
namespace {

/// Each costs every header a node. MPI needs four: with and without a source and a tag.
constexpr std::size_t kMostHeaderMasks = 8;

void file(ListIndex::Table& table, const MatchKey& mask, ListMember& member) {
  ListIndex::Bucket& bucket = table[member.pattern.key & mask];
  bucket.emplace_hint(bucket.end(), member.serial, &member);
}

void unfile(ListIndex::Table& table, const MatchKey& mask, const ListMember& member) {
  const auto bucket = table.find(member.pattern.key & mask);
  bucket.value().erase(member.serial);
  if (bucket->second.empty()) table.erase(bucket);
}

}  // namespace

std::size_t ListIndex::Hash::operator()(const MatchKey& key) const {
  return boost::hash_value(std::pair(key.bits, key.sender));
}

void ListIndex::add(ListMember& member) {
  member.serial = ranks_.serials() + 1;
  ranks_.push_back(member);
  if (!of_headers_) return file(tables_[member.pattern.mask], member.pattern.mask, member);
  for (auto& [mask, table] : tables_) file(table, mask, member);
}

void ListIndex::remove(const ListMember& member) {
  ranks_.erase(member);
  if (of_headers_) {
    for (auto& [mask, table] : tables_) unfile(table, mask, member);
    return;
  }
  const auto own = tables_.find(member.pattern.mask);
  unfile(own->second, own->first, member);
  if (own->second.empty()) tables_.erase(own);
}

bool ListIndex::cover(const MatchKey& mask, const std::list<std::shared_ptr<ListMember>>& members) {
  if (tables_.count(mask) != 0) return true;
  if (tables_.size() == kMostHeaderMasks) return false;
  Table& table = tables_[mask];
  for (const auto& member : members) file(table, mask, *member);
  return true;
}

}  // namespace star
