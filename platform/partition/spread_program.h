#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "platform/host/job.h"
#include "platform/partition/spread_job.h"

namespace star {

/// Makes PMI's barrier and store span the partitions. A put reaches the others with the next
/// meeting, and so always before the next barrier ends.
class SpreadProgram : public SpreadJob {
 public:
  /// During elaboration, with the number of ranks in this partition.
  SpreadProgram(Job& job, unsigned own_ranks);

  State take_state() override;
  void hear(const State& all, bool active_elsewhere) override;
  bool barrier_is_instant() const override { return true; }
  void pack(Parcel& parcel) override;
  void unpack(Parcel& parcel) override;

  /// Whether a rank acted so close to another partition's put, or to its ending the job, that a
  /// single process may have given another result.
  bool raced() const { return raced_; }

 private:
  struct Moment {
    Time time;
    std::uint64_t barriers;

    bool operator<(const Moment& other) const {
      return std::pair(time, barriers) < std::pair(other.time, other.barriers);
    }
  };

  void note(const std::string& line, const PmiServer::Answer& answer);

  Job& job_;
  const unsigned own_ranks_;
  Time entered_ = 0;
  bool passing_ = false;
  sc_core::sc_event pass_;
  std::uint64_t activities_ = 0;
  Parcel news_;  ///< The requests that other partitions are to hear of.
  bool replaying_ = false;
  std::map<std::string, Moment> put_elsewhere_;  ///< By key, as is the next.
  std::map<std::string, Moment> last_asked_;
  bool raced_ = false;
};

}  // namespace star
