#pragma once

#include "star/nic/command.h"
#include "star/nic/wire.h"
#include "star/trace/signal_table.h"

namespace star {

/// The names of a NIC's states. The first of each list is for rest; the enumerators follow.
const StateNames& opcode_names();  ///< Then `invalid`, and `triggered`.
const StateNames& crossing_names();
const StateNames& atomic_operation_names();
const StateNames& event_names();
const StateNames& packet_kind_names();  ///< By packet_kind().

const StateNames& failure_names();  ///< By ptl_ni_fail_t.

/// No command stands for a triggered operation.
unsigned opcode_state(const Command* command);

/// No frame stands for one whose CRC failed.
unsigned packet_kind(const std::optional<Frame>& frame);

}  // namespace star
