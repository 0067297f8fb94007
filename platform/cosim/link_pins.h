#pragma once

#include <string>
#include <vector>

#include "platform/cosim/bus.h"
#include "star_rtl_sizes.h"

namespace star {

/// The ports of rtl/channel/channel_group.sv or bundle_end.sv.
struct LinkPins {
  using Names = std::vector<std::string>;

  static constexpr unsigned kVcs = kRtlVcs;

  Names channels;
  Names physicals;

  Names fiber_names() const {
    Names names;
    for (const std::string& physical : physicals) {
      for (unsigned fiber = 0; fiber < kFibers; ++fiber) {
        names.push_back(physical + ".fiber" + std::to_string(fiber));
      }
    }
    return names;
  }

  Bus rst_ni{"rst_ni", 1};
  Bus on_chip_i{"on_chip_i", 1};
  Bus at_node_i{"at_node_i", 1};
  Bus flight_i{"flight_i", kFlightBits};
  Bus depth_i{"depth_i", kCountBits};
  Bus replay_timeout_i{"replay_timeout_i", kCountBits};
  Bus ack_timeout_i{"ack_timeout_i", kSilenceBits};
  Bus error_window_i{"error_window_i", kWindowBits};
  Bus context_write_i{"context_write_i", 1, channels};
  Bus context_i{"context_i", kContextBits, channels};

  Bus tx_valid_i{"tx_valid_i", 1, channels};
  Bus tx_package_i{"tx_package_i", kPackageBits, channels};
  Bus tx_ready_o{"tx_ready_o", 1, channels};
  Bus tx_down_o{"tx_down_o", 1, channels};
  Bus tx_credit_valid_o{"tx_credit_valid_o", 1, channels};
  Bus tx_credit_vc_o{"tx_credit_vc_o", kVcBits, channels};
  Bus tx_credit_count_o{"tx_credit_count_o", kCountBits, channels};
  Bus tx_credit_settled_o{"tx_credit_settled_o", 1, channels};

  Bus rx_valid_o{"rx_valid_o", 1, channels};
  Bus rx_package_o{"rx_package_o", kPackageBits, channels};
  Bus rx_down_o{"rx_down_o", 1, channels};
  Bus rx_credit_vc_i{"rx_credit_vc_i", kVcBits, channels};
  Bus rx_credit_count_i{"rx_credit_count_i", kCountBits, channels};
  Bus rx_credit_empty_i{"rx_credit_empty_i", 1, channels};

  Bus fibers_o{"fibers_o", omb::kFiberBits, fiber_names()};
  Bus light_o{"light_o", kFibers, physicals};
  Bus fibers_i{"fibers_i", omb::kFiberBits, fiber_names()};
  Bus light_i{"light_i", kFibers, physicals};

  Bus er_o{"er_o", 1, channels};
  Bus dest_er_o{"dest_er_o", 1, channels};
  Bus report_o{"report_o", kLinkMessageBits, channels};
  Bus trained_o{"trained_o", kFibers, physicals};
  Bus corrected_o{"corrected_o", 1, physicals};
  Bus uncorrectable_o{"uncorrectable_o", 1, physicals};

  // Only a group has these; in a bundle they are inside.
  Bus report_wanted_o{"report_wanted_o", 1, channels};
  Bus heard_i{"heard_i", kLinkMessageBits};
  Bus carry_i{"carry_i", kLinkMessageBits};
  Bus carried_o{"carried_o", kLinkMessageBits};

  std::vector<Bus*> inputs() {
    return {&rst_ni,          &on_chip_i,         &at_node_i,         &flight_i,
            &depth_i,         &replay_timeout_i,  &ack_timeout_i,     &error_window_i,
            &context_write_i, &context_i,         &tx_valid_i,        &tx_package_i,
            &rx_credit_vc_i,  &rx_credit_count_i, &rx_credit_empty_i, &fibers_i,
            &light_i};
  }

  /// Causes come before their effects, so that a mismatch names the first signal to go wrong.
  std::vector<Bus*> outputs() {
    return {&trained_o,         &corrected_o,    &uncorrectable_o,   &er_o,
            &report_o,          &rx_down_o,      &rx_valid_o,        &rx_package_o,
            &tx_credit_valid_o, &tx_credit_vc_o, &tx_credit_count_o, &tx_credit_settled_o,
            &dest_er_o,         &tx_down_o,      &tx_ready_o,        &light_o,
            &fibers_o};
  }
};

}  // namespace star
