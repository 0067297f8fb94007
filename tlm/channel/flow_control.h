#pragma once

#include <cstddef>
#include <vector>

#include "star/channel/credit_gates.h"
#include "star/channel/credit_reporter.h"
#include "star/message/context_layout.h"

namespace star {

/// What passes between channel cores and the switches or nodes behind them, packages aside.
struct FlowControl {
  FlowControl(std::size_t port_count, unsigned vc_count, unsigned credits_per_vc,
              const ContextLayout& context_layout = {})
      : FlowControl(std::vector(port_count, credits_per_vc), vc_count, context_layout) {}

  /// With the credits of a VC, for each port.
  FlowControl(const std::vector<unsigned>& credits, unsigned vc_count,
              const ContextLayout& context_layout)
      : layout(context_layout),
        vcs(vc_count),
        gates(credits, vc_count),
        reporter(credits.size(), vc_count) {}

  const ContextLayout layout;
  const unsigned vcs;
  CreditGates gates;
  CreditReporter reporter;
};

}  // namespace star
