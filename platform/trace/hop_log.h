#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "star/trace/wave_window.h"

#include "platform/trace/journey_tracker.h"

namespace star {

/// A test of one column of the hop log: `COLUMN=GLOB`, `COLUMN>NUMBER` or `COLUMN<NUMBER`.
class HopFilter {
 public:
  /// Throws std::invalid_argument for anything else.
  explicit HopFilter(const std::string& text);

  std::size_t column() const { return column_; }
  bool passes(const std::string& cell) const;

 private:
  std::size_t column_ = 0;
  char relation_ = '=';
  std::string glob_;
  std::uint64_t limit_ = 0;
};

/// Writes a row of CSV for each hop of the messages chosen, a message's rows together. It takes
/// those that were under way within `span`, and that pass each filter on some hop.
class HopLog {
 public:
  HopLog(Fabric& fabric, std::ostream& out, std::vector<HopFilter> filters, TimeSpan span);
  HopLog(const HopLog&) = delete;
  HopLog& operator=(const HopLog&) = delete;

  /// To be set as the fabric's probes.
  JourneyTracker& tracker() { return tracker_; }

  /// Writes the messages that never arrived, and says how many it has of all.
  std::string finish();

 private:
  struct Place {
    std::string instance;
    std::string neighbour;
    std::string channel;
    bool router = false;
    Cycle to_receiver = 0;
  };

  void consider(const Journey& journey);
  std::string cell(const Journey& journey, std::size_t index, std::size_t column) const;

  std::ostream& out_;
  const std::vector<HopFilter> filters_;
  const TimeSpan span_;
  const ContextLayout layout_;
  std::vector<Place> places_;  ///< By port.
  JourneyTracker tracker_;
  std::uint64_t seen_ = 0;
  std::uint64_t written_ = 0;
};

}  // namespace star
