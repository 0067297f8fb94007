#include "platform/cosim/lock_step.h"

#include <cstring>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "star/support/systemc_time.h"

namespace star {
namespace {

std::string hexadecimal(const Waveform::Value& value, unsigned width) {
  std::string digits;
  for (const std::uint64_t word : value) digits.insert(0, fmt::format("{:016x}", word));
  return "0x" + digits.substr(digits.size() - (width + 3) / 4);
}

}  // namespace

LockStep::LockStep(const sc_core::sc_module_name& name, std::unique_ptr<Bench> bench,
                   std::unique_ptr<RtlBlock> rtl, Cycle cycles, Waveform* waveform)
    : sc_module(name),
      bench_(std::move(bench)),
      rtl_(std::move(rtl)),
      cycles_(cycles),
      waveform_(waveform) {
  for (Bus* bus : bench_->inputs) inputs_.push_back({bus, find_port(*bus)});
  for (Bus* bus : bench_->outputs) {
    outputs_.push_back({bus, find_port(*bus)});
    observed_.push_back(*bus);
  }
  const auto clock = rtl_->ports.find("clk_i");
  if (clock != rtl_->ports.end()) clock_ = static_cast<std::uint8_t*>(clock->second.data);
  if (inputs_.size() + outputs_.size() + rtl_->ports.count("clk_i") != rtl_->ports.size()) {
    throw std::logic_error(
        fmt::format("{}: the RTL has ports that the bench leaves out", basename()));
  }
  if (waveform_ != nullptr) {
    clock_signal_ = waveform_->declare(fmt::format("{}.clk", basename()), 1);
    mismatch_signal_ = waveform_->declare(fmt::format("{}.mismatch", basename()), 1);
    for (const Bus* bus : bench_->inputs) declare("inputs", *bus);
    for (const Bus* bus : bench_->outputs) declare("model", *bus);
    for (const Bus& bus : observed_) declare("rtl", bus);
  }
  SC_THREAD(run);
}

void* LockStep::find_port(const Bus& bus) const {
  const auto port = rtl_->ports.find(bus.name());
  // Verilator rounds a port up to 1, 2, 4 or 8 bytes, and beyond that to a multiple of 4.
  if (port == rtl_->ports.end() || port->second.bytes - bus.bytes() > 3) {
    throw std::logic_error(fmt::format("{}: the RTL has no port {} of {} bits", basename(),
                                       bus.name(), bus.lanes() * bus.lane_width()));
  }
  std::memset(port->second.data, 0, port->second.bytes);
  return port->second.data;
}

void LockStep::declare(const std::string& scope, const Bus& bus) {
  for (unsigned lane = 0; lane < bus.lanes(); ++lane) {
    const std::string signal = fmt::format("{}.{}.{}", basename(), scope, bus.lane_name(lane));
    if (const auto declared = waveform_->declare(signal, bus.lane_width())) {
      traced_.push_back({&bus, lane, declared});
    }
  }
}

void LockStep::run() {
  // A bench starts out of reset, so that the first reset is an edge.
  drive_inputs();
  set_clock(false);
  while (compared_ < cycles_) {
    bench_->step();
    drive_inputs();
    set_clock(false);
    compare();
    ++compared_;
    if (waveform_ != nullptr) draw();
    if (mismatch_) return sc_core::sc_pause();
    wait(to_systemc(kClockPeriod));
    if (clock_ != nullptr) set_clock(true);
  }
}

void LockStep::drive_inputs() {
  for (const auto& [bus, rtl] : inputs_) std::memcpy(rtl, bus->data(), bus->bytes());
}

void LockStep::set_clock(bool level) {
  if (clock_ != nullptr) *clock_ = level ? 1 : 0;
  rtl_->evaluate();
}

void LockStep::compare() {
  for (std::size_t i = 0; i < outputs_.size(); ++i) {
    const Bus& model = *outputs_[i].bus;
    Bus& rtl = observed_[i];
    std::memcpy(rtl.data(), outputs_[i].rtl, rtl.bytes());
    if (mismatch_ || rtl.same_value(model)) continue;
    unsigned lane = 0;
    while (lane + 1 < rtl.lanes() && rtl.get(lane) == model.get(lane)) ++lane;
    mismatch_ = {compared_, rtl.lane_name(lane), hexadecimal(rtl.get(lane), rtl.lane_width()),
                 hexadecimal(model.get(lane), rtl.lane_width())};
  }
}

void LockStep::draw() {
  const Time now = current_time();
  waveform_->flush(now);
  waveform_->set(clock_signal_, now, 1);
  waveform_->set(clock_signal_, now + kClockPeriod / 2, 0);
  if (mismatch_) waveform_->set(mismatch_signal_, now, 1);
  for (const auto& [bus, lane, signal] : traced_) waveform_->set(signal, now, bus->get(lane));
}

}  // namespace star
