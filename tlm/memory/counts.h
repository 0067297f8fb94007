#pragma once

#include <cstdint>

namespace star::memory {

/// Of all memories, PEMs and gateways together.
struct Counts {
  // Messages sent.
  std::uint64_t requests = 0;
  std::uint64_t replies = 0;        ///< On the transfer-request channel too.
  std::uint64_t data_messages = 0;  ///< With the pieces' headers.
  std::uint64_t task_messages = 0;  ///< With headers and acknowledgements.

  std::uint64_t delivered = 0;  ///< Messages, in whole packets.
  std::uint64_t addresses = 0;  ///< That memories generated: one for each element.
  std::uint64_t bytes_read = 0;
  std::uint64_t bytes_written = 0;
  std::uint64_t task_bytes = 0;

  std::uint64_t refused = 0;    ///< Requests, pieces of task loads, and packets at a data portal.
  std::uint64_t timed_out = 0;  ///< Transfers given up, counted at each end that did.
  std::uint64_t strays = 0;     ///< Packets dropped because nothing awaited them.

  std::uint64_t sent() const { return requests + replies + data_messages + task_messages; }
};

}  // namespace star::memory
