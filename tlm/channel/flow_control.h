#pragma once

#include <cstddef>

#include "star/channel/credit_gates.h"
#include "star/channel/credit_reporter.h"
#include "star/message/context_layout.h"

namespace star {

/// What passes between channel cores and the switches or nodes behind them, packages aside.
struct FlowControl {
  FlowControl(std::size_t port_count, unsigned vc_count, unsigned credits_per_vc,
              const ContextLayout& context_layout = {})
      : layout(context_layout),
        vcs(vc_count),
        credits(credits_per_vc),
        gates(port_count, vc_count, credits_per_vc),
        reporter(port_count, vc_count) {}

  const ContextLayout layout;
  const unsigned vcs;
  const unsigned credits;
  CreditGates gates;
  CreditReporter reporter;
};

}  // namespace star
