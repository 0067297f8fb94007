#pragma once

#include "star/trace/signal_table.h"

namespace star {

/// The names that the model's signals and the RTL's share.
const StateNames& extension_names();       ///< By extension code: its payload's format.
const StateNames& link_message_names();    ///< By LinkMessage::Kind.
const StateNames& selector_state_names();  ///< By IncomingSelector::State.

/// For a signal that is zero at rest, and else one more than an enumerator.
template <typename Names>
StateNames after(const char* rest, const Names& names) {
  StateNames all = {rest};
  all.insert(all.end(), names.begin(), names.end());
  return all;
}

template <typename Enumerator>
constexpr unsigned after_rest(Enumerator value) {
  return static_cast<unsigned>(value) + 1;
}

}  // namespace star
