#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "star/channel/credit_gates.h"
#include "star/channel/link_config.h"
#include "star/router/defence.h"

#include "platform/cosim/bus.h"
#include "platform/cosim/goals.h"
#include "star_rtl_sizes.h"

namespace star {

/// The ports of rtl/switch/bundle_switch.sv.
struct SwitchPins {
  static constexpr unsigned kPlanes = kMaxDataChannels + kControlChannels;
  static constexpr unsigned kPorts = 3;
  static constexpr unsigned kLanes = kPlanes * kPorts;
  static constexpr unsigned kVcs = kRtlVcs;
  static constexpr unsigned kMostCredits = std::min(kRtlBufferDepth - 2, kMaxCredits);
  static constexpr unsigned kIntervals = 4;

  static std::vector<std::string> plane_names() { return numbered("plane", kPlanes); }

  static std::vector<std::string> lane_names() {
    std::vector<std::string> names;
    for (const std::string& plane : plane_names()) {
      for (unsigned port = 0; port < kPorts; ++port) {
        names.push_back(plane + ".port" + std::to_string(port));
      }
    }
    return names;
  }

  static std::vector<Bus> defence_counters() {
    std::vector<Bus> buses;
    buses.reserve(kDefences);
    for (const std::string name : kDefenceNames) {
      buses.emplace_back(name + "_count_o", 16, plane_names());
    }
    return buses;
  }

  Bus rst_ni{"rst_ni", 1};
  Bus vcs_i{"vcs_i", 32 - __builtin_clz(kVcs)};
  Bus credits_i{"credits_i", __builtin_ctz(kRtlBufferDepth)};
  Bus timeout_i{"timeout_i", 20};
  Bus weights_i{"weights_i", 8, numbered("vc", kVcs)};

  Bus table_write_i{"table_write_i", 1};
  Bus table_index_i{"table_index_i", 3};
  Bus table_enable_i{"table_enable_i", 1};
  Bus table_first_i{"table_first_i", kDestinationBits};
  Bus table_last_i{"table_last_i", kDestinationBits};
  Bus table_port_i{"table_port_i", 2};

  Bus in_down_i{"in_down_i", 1, lane_names()};
  Bus in_valid_i{"in_valid_i", 1, lane_names()};
  Bus in_package_i{"in_package_i", kPackageBits, lane_names()};
  Bus in_credit_vc_o{"in_credit_vc_o", kVcBits, lane_names()};
  Bus in_credit_count_o{"in_credit_count_o", kCountBits, lane_names()};
  Bus in_credit_empty_o{"in_credit_empty_o", 1, lane_names()};

  Bus out_down_i{"out_down_i", 1, lane_names()};
  Bus out_ready_i{"out_ready_i", 1, lane_names()};
  Bus out_valid_o{"out_valid_o", 1, lane_names()};
  Bus out_package_o{"out_package_o", kPackageBits, lane_names()};
  Bus out_credit_valid_i{"out_credit_valid_i", 1, lane_names()};
  Bus out_credit_vc_i{"out_credit_vc_i", kVcBits, lane_names()};
  Bus out_credit_count_i{"out_credit_count_i", kCountBits, lane_names()};
  Bus out_credit_settled_i{"out_credit_settled_i", 1, lane_names()};

  std::vector<Bus> counters = defence_counters();

  std::vector<Bus*> inputs() {
    return {&rst_ni,
            &vcs_i,
            &credits_i,
            &timeout_i,
            &weights_i,
            &table_write_i,
            &table_index_i,
            &table_enable_i,
            &table_first_i,
            &table_last_i,
            &table_port_i,
            &in_down_i,
            &in_valid_i,
            &in_package_i,
            &out_down_i,
            &out_ready_i,
            &out_credit_valid_i,
            &out_credit_vc_i,
            &out_credit_count_i,
            &out_credit_settled_i};
  }

  std::vector<Bus*> outputs() {
    std::vector<Bus*> buses = {&out_valid_o, &out_package_o, &in_credit_vc_o, &in_credit_count_o,
                               &in_credit_empty_o};
    for (Bus& bus : counters) buses.push_back(&bus);
    return buses;
  }
};

}  // namespace star
