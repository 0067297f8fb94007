#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "platform/partition/transport.h"

namespace star {

/// This process as one of several that a launcher, such as mpirun, has started. When one of them
/// fails, the others learn of it at their next exchange, which then throws.
class Launch : public Peers {
 public:
  /// Null unless there are several. In either case, what a launcher has left in the environment and
  /// among the descriptors will not reach child processes. If this build cannot join them, the
  /// first throws std::invalid_argument, and the others exit.
  static std::unique_ptr<Launch> join();

  explicit Launch(std::unique_ptr<Transport> transport);

  unsigned self() const override { return transport_->self(); }
  unsigned count() const override { return transport_->count(); }
  bool is_first() const { return self() == 0; }
  const Transport& transport() const { return *transport_; }

  void exchange(std::vector<Parcel>& parcels) override;

  /// The last that all do, each with its error if it has one. Gives the first what to report.
  std::optional<std::string> finish(const std::optional<std::string>& error);

 private:
  void exchange_with(std::vector<Parcel>& parcels, bool failing);

  std::unique_ptr<Transport> transport_;
  std::optional<std::string> failure_;  ///< That all know of.
};

}  // namespace star
