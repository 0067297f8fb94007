#include "platform/trace/port_tracer.h"

#include <utility>

#include <fmt/core.h>

namespace star {

PortTracer::PortTracer(Waveform& waveform, const std::string& name, const ComparedPorts& ports)
    : waveform_(waveform),
      name_(name),
      clock_(waveform.declare(name + ".clk", 1)),
      mismatch_(waveform.declare(name + ".mismatch", 1)) {
  declare("inputs", ports.inputs);
  declare("model", ports.model);
  declare("rtl", ports.rtl);
}

void PortTracer::declare(const char* side, const std::vector<const Bus*>& buses) {
  for (const Bus* bus : buses) {
    for (unsigned lane = 0; lane < bus->lanes(); ++lane) {
      FieldWires wires(waveform_, bus->lane_width());
      wires.declare(fmt::format("{}.{}.{}", name_, side, bus->lane_name(lane)));
      if (wires) lanes_.push_back({bus, lane, std::move(wires)});
    }
  }
}

void PortTracer::draw(Cycle cycle) {
  const Time now = cycle * kClockPeriod;
  waveform_.flush(now);
  if (!waveform_.wants(now)) return;
  waveform_.set(clock_, now, 1);
  waveform_.set(clock_, now + kClockPeriod / 2, 0);
  for (const auto& [bus, lane, wires] : lanes_) wires.set(now, bus->get(lane).data());
}

void PortTracer::mark_mismatch(Cycle cycle, const std::string& signal) {
  const Time now = cycle * kClockPeriod;
  waveform_.set(mismatch_, now, 1);
  if (!waveform_.span().holds(now)) return;
  waveform_.set_focus({now,
                       {name_ + ".clk", name_ + ".mismatch", name_ + ".model." + signal,
                        name_ + ".rtl." + signal}});
}

}  // namespace star
