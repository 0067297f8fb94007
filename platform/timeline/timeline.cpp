#include "platform/timeline/timeline.h"

#include <stdexcept>

namespace star {
namespace {

unsigned processes_on_each(const std::vector<Nic*>& nics) {
  if (!nics.empty()) return nics.front()->place().processes;
  throw std::invalid_argument(
      "--timeline shows hosts and their NICs, and this run has none; --hops follows its messages");
}

}  // namespace

Timeline::Timeline(std::ostream& out, TimeSpan span, const std::vector<Nic*>& nics)
    : ranks_per_node_(processes_on_each(nics)), events_(out, span) {
  for (Nic* nic : nics) {
    const unsigned first = nic->place().node * ranks_per_node_;
    nics_.emplace_back(*nic, events_, trails_, [this, first](unsigned slot) {
      return tracks_of(first + slot).next_post();
    });
  }
}

RankTracks& Timeline::tracks_of(unsigned rank) {
  return ranks_.try_emplace(rank, events_, rank / ranks_per_node_, rank, rank % ranks_per_node_)
      .first->second;
}

std::string Timeline::finish(Time end) {
  for (auto& [rank, tracks] : ranks_) tracks.finish(end);
  return events_.finish();
}

}  // namespace star
