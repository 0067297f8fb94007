#pragma once

#include <exception>

#include "star/fabric/fabric_part.h"

#include "platform/partition/spread_job.h"

namespace star {

class NetworkModule;

/// Runs SystemC in a partition that has NICs. It is a process that wakes at the end of each window
/// and meets the other partitions there, so nothing else in the simulation can run past it.
class HostWindows : public FabricPart::Hosts {
 public:
  /// During elaboration.
  HostWindows(NetworkModule& network, SpreadJob& job);

  /// After sc_start(): has the other partitions stop too, if they have not. Throws if one failed.
  void finish();

  void pack(unsigned to, Parcel& parcel) override;
  void unpack(unsigned from, Parcel& parcel) override;
  Cycle next_act() override;

 private:
  struct News {
    SpreadJob::State job;
    Time next_act = kNever;
    Time now = 0;
  };

  void end_window();
  Time next_stop() const;

  NetworkModule& network_;
  FabricPart& part_;
  SpreadJob& job_;
  News own_;
  Parcel more_;
  News all_;  ///< Its `now` is the latest of the partitions that have ranks.
  bool active_elsewhere_ = false;
  bool finished_ = false;
  std::exception_ptr error_;
};

}  // namespace star
