#include "platform/rtl/running_block.h"

#include <cstring>
#include <utility>

#include "star/support/random.h"

#include "platform/cosim/rtl_registry.h"

namespace star {

RunningBlock::RunningBlock(std::string name, const char* kind, std::uint64_t seed,
                           std::vector<Bus*> inputs, std::vector<Bus*> outputs)
    : name_(std::move(name)),
      inputs_(std::move(inputs)),
      outputs_(std::move(outputs)),
      rtl_(make_rtl(kind, RandomStream(seed, name_).bits()), inputs_, outputs_) {}

void RunningBlock::reset() {
  Bus& rst_ni = *inputs_.front();
  for (const unsigned level : {1, 0}) {
    rst_ni.set(level);
    rtl_.drive();
  }
  rtl_.rise();
  rst_ni.set(1);
}

void RunningBlock::settle(Cycle now) {
  now_ = now;
  rtl_.drive();
  if (!mismatch_ && rtl_.block().stopped()) mismatch_ = Mismatch{now, {}, {}};
}

void RunningBlock::compare(Cycle now) {
  if (rtl_.shows(outputs_)) return;
  std::vector<Bus> seen;
  // Sampling overwrites the model's values. They are copied back, as a watcher reads them in place.
  for (const Bus* bus : outputs_) seen.push_back(*bus);
  const std::vector<Bus> expected = seen;
  rtl_.sample();
  for (std::size_t i = 0; i < seen.size(); ++i) {
    seen[i] = *outputs_[i];
    std::memcpy(outputs_[i]->data(), expected[i].data(), expected[i].bytes());
  }
  mismatch_ = find_mismatch(now, seen, outputs_);
}

void RunningBlock::rise() {
  if (watcher_ != nullptr) watcher_->before_edge(now_);
  rtl_.rise();
  ++clocks_;
}

}  // namespace star
