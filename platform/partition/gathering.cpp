#include "platform/partition/gathering.h"

#include <algorithm>

#include "star/fabric/fabric_part.h"

namespace star {
namespace {

template <typename T>
std::vector<T> gather(const FabricBase& fabric, std::vector<T> own) {
  const FabricPart* part = fabric.part();
  if (part == nullptr) return own;
  return part->peers().gather(own);
}

}  // namespace

std::uint64_t most_of_all(const FabricBase& fabric, std::uint64_t own) {
  const std::vector<std::uint64_t> all = gather(fabric, std::vector{own});
  return *std::max_element(all.begin(), all.end());
}

std::uint64_t least_of_all(const FabricBase& fabric, std::uint64_t own) {
  return ~most_of_all(fabric, ~own);
}

std::vector<std::string> lines_of_all(const FabricBase& fabric, std::vector<std::string> own) {
  return gather(fabric, std::move(own));
}

bool AllRanks::has(unsigned rank) const { return fabric.config().share.has_node(rank / per_node); }

void AllRanks::pass(const std::function<void(unsigned, Parcel&)>& put,
                    const std::function<void(unsigned, Parcel&)>& take) const {
  std::vector<Parcel> parcels(1);
  for (unsigned rank = 0; rank < count; ++rank) {
    if (has(rank)) put(rank, parcels.front());
  }
  if (const FabricPart* part = fabric.part()) {
    parcels.resize(part->peers().count(), Parcel(parcels.front()));
    part->peers().exchange(parcels);
  }
  for (unsigned rank = 0; rank < count; ++rank) {
    take(rank, parcels[fabric.config().share.owner(node_port(rank / per_node))]);
  }
}

std::vector<std::string> AllRanks::texts(
    const std::function<std::string(unsigned)>& text_of) const {
  std::vector<std::string> all(count);
  pass([&](unsigned rank, Parcel& parcel) { parcel.put(text_of(rank)); },
       [&](unsigned rank, Parcel& parcel) { parcel.take(all[rank]); });
  return all;
}

}  // namespace star
