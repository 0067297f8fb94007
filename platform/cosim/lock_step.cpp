#include "platform/cosim/lock_step.h"

#include <utility>

#include "star/support/stop_request.h"
#include "star/support/systemc_time.h"

namespace star {
namespace {

/// With no waveform to share, a block runs this many clocks ahead of the kernel.
constexpr Cycle kClocksAhead = 256;

std::vector<Bus> copies_of(const std::vector<Bus*>& buses) {
  std::vector<Bus> copies;
  copies.reserve(buses.size());
  for (const Bus* bus : buses) copies.push_back(*bus);
  return copies;
}

std::vector<Bus*> pointers_to(std::vector<Bus>& buses) {
  std::vector<Bus*> pointers;
  pointers.reserve(buses.size());
  for (Bus& bus : buses) pointers.push_back(&bus);
  return pointers;
}

}  // namespace

LockStep::LockStep(const sc_core::sc_module_name& name, std::unique_ptr<Bench> bench,
                   std::unique_ptr<RtlBlock> rtl, Cycle cycles, Waveform* waveform)
    : sc_module(name),
      bench_(std::move(bench)),
      observed_(copies_of(bench_->outputs)),
      rtl_(std::move(rtl), bench_->inputs, pointers_to(observed_)),
      cycles_(cycles) {
  waveform_ = waveform;
  if (waveform != nullptr) {
    tracer_.emplace(*waveform, basename(),
                    nets_of(rtl_.block(), bench_->inputs, bench_->outputs, true));
  }
  SC_THREAD(run);
}

void LockStep::run() {
  const Cycle stride = waveform_ != nullptr ? 1 : kClocksAhead;
  // A bench starts out of reset, so that the first reset is an edge.
  rtl_.drive();
  for (Cycle ahead = 0; compared_ < cycles_;) {
    bench_->step();
    rtl_.drive();
    compare();
    ++compared_;
    if (waveform_ != nullptr) draw();
    if (mismatch_ || StopRequest::made()) return sc_core::sc_pause();
    if (++ahead == stride) wait(to_systemc(std::exchange(ahead, 0) * kClockPeriod));
    rtl_.rise();
  }
}

void LockStep::compare() {
  if (!rtl_.shows(bench_->outputs)) {
    rtl_.sample();
    mismatch_ = find_mismatch(compared_, observed_, bench_->outputs);
  } else if (rtl_.block().stopped()) {
    mismatch_ = Mismatch{compared_, {}, {}};
  }
}

void LockStep::draw() {
  const Cycle cycle = compared_ - 1;
  waveform_->flush(cycle * kClockPeriod);
  if (waveform_->wants(cycle * kClockPeriod)) tracer_->draw(cycle);
  if (mismatch_) tracer_->mark(*mismatch_);
}

}  // namespace star
