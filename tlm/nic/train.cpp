#include "star/nic/train.h"

#include <utility>
#include <vector>

namespace star {
namespace {

/// Long trains share their buffers, or in the end each recycled packet would hold a long one's.
std::vector<Bytes>& spare_buffers() {
  static auto* const kept = new std::vector<Bytes>;
  return *kept;
}

}  // namespace

TrainRef Train::make(NodeId destination) {
  TrainRef train = TrainRef::make();
  train->kind = Kind::kData;
  train->vc = kRequestVc;
  train->header.reset();
  train->unreadable = false;
  train->data.clear();
  train->destination = destination;
  train->packets = 1;
  train->length = 0;
  return train;
}

TrainRef Train::make(NodeId destination, const Frame& frame) {
  TrainRef train = make(destination);
  static_cast<Frame&>(*train) = frame;
  train->length = frame.data.size();
  return train;
}

void Train::load(std::size_t bytes, unsigned count, unsigned each) {
  if (std::vector<Bytes>& spare = spare_buffers(); count > 1 && !spare.empty()) {
    data = std::move(spare.back());
    spare.pop_back();
  }
  data.resize(bytes);
  length = bytes;
  packets = count;
  payload = each;
}

void Train::unload() {
  if (packets > 1 && !data.empty()) spare_buffers().push_back(std::exchange(data, {}));
}

TrainRef Train::packet(unsigned number, unsigned lanes) const {
  TrainRef one = make(destination);
  one->source = source;
  one->vc = vc;
  one->lane = lane_of(number % lanes, lanes);
  one->sequence = sequences[number % lanes] + number / lanes;
  one->order = order + number;
  one->unreadable = unreadable;
  const std::size_t offset = std::size_t{number} * payload;
  one->load(std::min<std::size_t>(payload, length - offset), 1, payload);
  if (!data.empty()) std::copy_n(&data[offset], one->length, one->data.data());
  return one;
}

}  // namespace star
