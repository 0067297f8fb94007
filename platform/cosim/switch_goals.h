#pragma once

#include <array>

#include "platform/cosim/goals.h"
#include "platform/cosim/switch_model.h"

namespace star {

/// The functional coverage of the bundle switch, as its model sees it. All planes count together.
class SwitchGoals : private SwitchProbe {
 public:
  /// Watches `model`, which has just been reset, until the next call.
  void start_episode(SwitchModel& model, const SwitchSettings& settings);

  /// Before the model is clocked with `inputs`, which must last until it has been.
  void start_clock(const SwitchInputs& inputs, unsigned credit_stalls);

  Coverage coverage() const;

 private:
  struct Grant {
    Cycle at = kNever;
    PortId input = 0;
    unsigned vc = 0;
    bool last = true;
  };

  void routed(PortId input, const Package& package, unsigned route, Cycle now) override;
  void queue_changed(PortId input, unsigned vc, unsigned size, Cycle now) override;
  void granted(PortId input, PortId output, const Package& package, Cycle now) override;
  void defended(PortId input, Defence defence, Cycle now) override;

  const SwitchModel* model_ = nullptr;
  const SwitchInputs* inputs_ = nullptr;
  SwitchSettings settings_;
  std::array<Grant, SwitchPins::kLanes> grants_;  ///< Each output's latest.
  std::array<DefenceCounts, SwitchPins::kPlanes> counters_{};
  std::uint64_t credit_stalls_ = 0;

  const BinNames vcs_ = numbered("vc", SwitchPins::kVcs);
  const BinNames inputs_of_plane_ = numbered("in", SwitchPins::kPorts);
  const BinNames defences_{kDefenceNames.begin(), kDefenceNames.end()};
  const BinNames entries_ = numbered("interval", SwitchPins::kIntervals, {"default", "no_entry"});

  CoverGroup group_;
  CoverPoint& forwarded_ = group_.add("forwarded");
  CoverPoint& not_ready_ = group_.add("not_ready");
  CoverPoint& table_writes_ = group_.add("table_writes");
  CoverPoint& resets_ = group_.add("resets");
  CoverPoint& defence_ = group_.add("", {defences_});
  CoverPoint& setting_ = group_.add("settings", {{"one_vc", "some_vcs", "all_vcs"},
                                                 {"one_credit", "some_credits", "most_credits"}});
  CoverPoint& turn_ =
      group_.add("turn", {inputs_of_plane_, numbered("out", SwitchPins::kPorts), vcs_},
                 {"in0.out0.*", "in1.out1.*", "in2.out2.*"});
  CoverPoint& grant_ = group_.add("grant", {{"middle", "last", "first", "whole"},
                                            {"credit_left", "last_credit"},
                                            {"no_report", "with_report", "with_settling"}});
  CoverPoint& weight_ = group_.add("weight", {vcs_, {"one", "more"}, {"new_vc", "same_vc"}});
  CoverPoint& handover_ = group_.add(
      "back_to_back",
      {{"in_packet", "after_packet"}, {"same_input", "other_input"}, {"same_vc", "other_vc"}},
      {"in_packet.other_input.same_vc"});
  CoverPoint& level_ =
      group_.add("queue", {vcs_, {"empty", "head_only", "some", "full", "deepest"}});
  CoverPoint& edge_ = group_.add("destination", {numbered("interval", SwitchPins::kIntervals),
                                                 {"disabled", "enabled"},
                                                 {"below", "first", "last", "above"}});
  CoverPoint& route_ = group_.add("route", {inputs_of_plane_, {"onward", "back", "none"}});
  CoverPoint& write_ = group_.add("write", {entries_, {"disables", "enables"}});
  CoverPoint& defence_at_ = group_.add("defence", {defences_, inputs_of_plane_});
  CoverPoint& closing_ = group_.add("closing", {{"input_up", "input_down"}, {"no_tick", "tick"}});
  CoverPoint& report_ =
      group_.add("credit_report", {{"vc_in_use", "vc_unused", "no_such_vc"}, {"plain", "settled"}});
  CoverPoint& count_wrap_ = group_.add("credit_count_wraps");
  CoverPoint& top_bit_ = group_.add("counter_half_full", {defences_});
  CoverPoint& counter_wrap_ = group_.add("counter_wraps");
};

}  // namespace star
