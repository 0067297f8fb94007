#include "platform/cosim/switch_wiring.h"

namespace star {

void drive_settings(SwitchPins& pins, const SwitchSettings& settings) {
  pins.vcs_i.set(settings.vcs);
  pins.credits_i.set(settings.credits);
  pins.timeout_i.set(settings.timeout);
}

void drive_inputs(SwitchPins& pins, const SwitchInputs& inputs) {
  pins.table_write_i.set(inputs.table_write);
  pins.table_index_i.set(inputs.table_index);
  pins.table_enable_i.set(inputs.table_entry.enabled);
  pins.table_first_i.set(inputs.table_entry.interval.first);
  pins.table_last_i.set(inputs.table_entry.interval.last);
  pins.table_port_i.set(inputs.table_entry.interval.port);
  for (unsigned i = 0; i < SwitchPins::kLanes; ++i) {
    const SwitchInputs::Lane& lane = inputs.lanes[i];
    pins.in_down_i.set(i, lane.in_down);
    pins.in_valid_i.set(i, lane.in_valid);
    pins.in_package_i.set(i, lane.in_package);
    pins.out_down_i.set(i, lane.out_down);
    pins.out_ready_i.set(i, lane.out_ready);
    pins.out_credit_valid_i.set(i, lane.credit_valid);
    pins.out_credit_vc_i.set(i, lane.credit.vc);
    pins.out_credit_count_i.set(i, lane.credit.count);
    pins.out_credit_settled_i.set(i, lane.credit.empty);
  }
}

void expect_outputs(SwitchPins& pins, const SwitchOutputs& outputs) {
  pins.out_package_o.clear();
  for (unsigned i = 0; i < SwitchPins::kLanes; ++i) {
    const SwitchOutputs::Lane& lane = outputs.lanes[i];
    pins.out_valid_o.set(i, lane.package.has_value());
    pins.in_credit_vc_o.set(i, lane.credit.vc);
    pins.in_credit_count_o.set(i, lane.credit.count);
    pins.in_credit_empty_o.set(i, lane.credit.empty);
    if (lane.package) pins.out_package_o.set(i, *lane.package);
  }
  for (unsigned plane = 0; plane < SwitchPins::kPlanes; ++plane) {
    for (std::size_t i = 0; i < kDefences; ++i) {
      pins.counters[i].set(plane, outputs.counters[plane][i]);
    }
  }
}

}  // namespace star
