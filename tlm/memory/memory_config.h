#pragma once

#include <cstdint>
#include <vector>

#include "star/message/package.h"
#include "star/support/time.h"

namespace star::memory {

inline constexpr unsigned kVcs = 2;  ///< One for each Way.
inline constexpr std::uint64_t kMaxSize = std::uint64_t{1} << 32;
inline constexpr Cycle kMaxLatency = 10'000;
inline constexpr double kLeastBandwidth = 1e8;
inline constexpr double kMostBandwidth = 1e14;
inline constexpr unsigned kMaxLine = 4096;
inline constexpr unsigned kMaxOpen = 1024;
inline constexpr Cycle kLongestTimeout = kSecond / kClockPeriod;

/// One memory and its controller.
struct ControllerConfig {
  std::uint64_t size = 0;  ///< Bytes.
  Cycle latency = 0;       ///< Of an access, once the controller has moved its lines.
  double bandwidth = 0;    ///< Bytes a second.
  unsigned line = 32;      ///< Bytes. The controller moves whole lines.
};

/// What the nodes are, and what their parts cost. The defaults are this project's own: a data
/// memory that can feed a bundle, and a task memory that can take a channel.
struct Config {
  std::vector<NodeId> memories;
  std::vector<NodeId> pems;
  std::vector<NodeId> gateways;

  ControllerConfig data{64 << 20, 50, 256e9};
  ControllerConfig task{1 << 20, 10, 32e9};
  unsigned slots = 32;         ///< Requests that a memory serves at once.
  unsigned window = 32;        ///< Transfers that a PEM or a portal has open at once.
  Cycle timeout = 1'000'000;   ///< A transfer fails after this long with no progress.
  Cycle lossless_timeout = 0;  ///< If longer, it holds as long as the fabric has lost nothing.

  /// Throws std::invalid_argument, naming the bad field.
  void validate(unsigned nodes) const;
};

}  // namespace star::memory
