#include "platform/cosim/switch_wiring.h"

namespace star {
namespace {

/// Sets all lanes of a switch's port, whose width must be `kWidth`, a word at a time.
template <unsigned kWidth, typename Lanes, typename Value>
void set_lanes(Bus& bus, const Lanes& lanes, Value&& value_of) {
  auto* word = static_cast<std::uint64_t*>(bus.data());
  std::uint64_t bits = 0;
#pragma GCC unroll 64
  for (unsigned i = 0; i < std::tuple_size_v<Lanes>; ++i) {
    const std::uint64_t value = field(value_of(lanes[i]), 0, kWidth);
    const unsigned shift = i * kWidth % 64;
    bits |= value << shift;
    if (shift + kWidth < 64) continue;
    *word++ = bits;
    bits = value >> 1 >> (63 - shift);
  }
  *word = bits;
}

}  // namespace

void drive_settings(SwitchPins& pins, const SwitchSettings& settings) {
  pins.vcs_i.set(settings.vcs);
  pins.credits_i.set(settings.credits);
  pins.timeout_i.set(settings.timeout);
  pins.weights_i.clear();
  for (unsigned vc = 0; vc < settings.classes.size(); ++vc) {
    pins.weights_i.set(vc, settings.classes[vc].weight - 1);
  }
}

void drive_inputs(SwitchPins& pins, const SwitchInputs& inputs) {
  pins.table_write_i.set(inputs.table_write);
  pins.table_index_i.set(inputs.table_index);
  pins.table_enable_i.set(inputs.table_entry.enabled);
  pins.table_first_i.set(inputs.table_entry.interval.first);
  pins.table_last_i.set(inputs.table_entry.interval.last);
  pins.table_port_i.set(inputs.table_entry.interval.port);
  const auto& lanes = inputs.lanes;
  set_lanes<1>(pins.in_down_i, lanes, [](const auto& lane) { return lane.in_down; });
  set_lanes<1>(pins.in_valid_i, lanes, [](const auto& lane) { return lane.in_valid; });
  set_lanes<1>(pins.out_down_i, lanes, [](const auto& lane) { return lane.out_down; });
  set_lanes<1>(pins.out_ready_i, lanes, [](const auto& lane) { return lane.out_ready; });
  set_lanes<1>(pins.out_credit_valid_i, lanes, [](const auto& lane) { return lane.credit_valid; });
  set_lanes<kVcBits>(pins.out_credit_vc_i, lanes, [](const auto& lane) { return lane.credit.vc; });
  set_lanes<kCountBits>(pins.out_credit_count_i, lanes,
                        [](const auto& lane) { return lane.credit.count; });
  set_lanes<1>(pins.out_credit_settled_i, lanes,
               [](const auto& lane) { return lane.credit.empty; });
  for (unsigned i = 0; i < SwitchPins::kLanes; ++i) pins.in_package_i.set(i, lanes[i].in_package);
}

void expect_outputs(SwitchPins& pins, const SwitchOutputs& outputs) {
  const auto& lanes = outputs.lanes;
  set_lanes<1>(pins.out_valid_o, lanes, [](const auto& lane) { return lane.package.has_value(); });
  set_lanes<kVcBits>(pins.in_credit_vc_o, lanes, [](const auto& lane) { return lane.credit.vc; });
  set_lanes<kCountBits>(pins.in_credit_count_o, lanes,
                        [](const auto& lane) { return lane.credit.count; });
  set_lanes<1>(pins.in_credit_empty_o, lanes, [](const auto& lane) { return lane.credit.empty; });
  pins.out_package_o.clear();
  for (std::uint64_t valid = pins.out_valid_o.bits(0, SwitchPins::kLanes); valid != 0;
       valid &= valid - 1) {
    const unsigned i = __builtin_ctzll(valid);
    pins.out_package_o.set(i, *lanes[i].package);
  }
  for (std::size_t i = 0; i < kDefences; ++i) {
    set_lanes<16>(pins.counters[i], outputs.counters, [i](const auto& plane) { return plane[i]; });
  }
}

}  // namespace star
