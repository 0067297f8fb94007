#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "star/router/switch_bank.h"

#include "platform/cosim/switch_pins.h"

namespace star {

struct SwitchSettings {
  unsigned vcs = 1;
  unsigned credits = 1;
  Cycle timeout = 1;
  std::vector<ServiceClass> classes{};  ///< None, or one for each VC with only a weight.
};

struct TableEntry {
  bool enabled = false;
  Interval interval;
};

/// The inputs of a bundle switch in one clock.
struct SwitchInputs {
  struct Lane {
    bool in_down = false;
    bool in_valid = false;
    Package in_package;
    bool out_down = false;
    bool out_ready = true;
    bool credit_valid = false;
    CreditReport credit;  ///< Its `empty` stands for `out_credit_settled_i`.
  };

  bool table_write = false;
  unsigned table_index = 0;
  TableEntry table_entry;
  std::array<Lane, SwitchPins::kLanes> lanes;
};

/// Its outputs in one clock.
struct SwitchOutputs {
  struct Lane {
    std::optional<Package> package;
    CreditReport credit;
  };

  std::array<Lane, SwitchPins::kLanes> lanes;
  std::array<DefenceCounts, SwitchPins::kPlanes> counters{};
};

/// The platform's own SwitchBank and FlowControl, clocked as the RTL is, from a reset.
class SwitchModel {
 public:
  explicit SwitchModel(const SwitchSettings& settings);

  /// They depend on earlier clocks alone.
  const SwitchOutputs& outputs() const { return outputs_; }

  void clock(const SwitchInputs& inputs);

  void set_probe(SwitchProbe* probe) { bank_.set_probe(probe); }
  const CreditGates& gates() const { return flow_.gates; }
  const TableEntry& entry(unsigned index) const { return entries_[index]; }

 private:
  void write_table(unsigned index, const TableEntry& entry);
  void report_credits();

  std::array<TableEntry, SwitchPins::kIntervals + 1> entries_;
  RoutingTable table_;
  FlowControl flow_;
  SwitchBank bank_;
  SwitchOutputs outputs_;
  Cycle now_ = 0;
};

}  // namespace star
