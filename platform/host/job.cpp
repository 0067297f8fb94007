#include "platform/host/job.h"

#include <sched.h>
#include <sys/resource.h>

#include <utility>

namespace star {
namespace {

/// Only one process runs at a time, and a hand-over between cores costs several times as much as
/// one within a core. The ranks inherit this.
void stay_on_this_core() {
  cpu_set_t core;
  CPU_ZERO(&core);
  CPU_SET(sched_getcpu(), &core);
  sched_setaffinity(0, sizeof(core), &core);
}

void allow_many_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

Job::Job(const HostConfig& host, std::vector<std::string> program, unsigned rank_count,
         std::function<bool()> network_busy)
    : config(host),
      command(std::move(program)),
      ranks(rank_count),
      pmi(rank_count),
      network_busy_(std::move(network_busy)) {
  stay_on_this_core();
  allow_many_descriptors();
}

void Job::note_activity() {
  ++activity_;
  on_activity_.notify();
}

void Job::barrier() {
  if (++in_barrier_ == ranks) {
    in_barrier_ = 0;
    barrier_done_.notify(sc_core::SC_ZERO_TIME);
  }
  sc_core::wait(barrier_done_);
}

void Job::fail() {
  failed_ = true;
  sc_core::sc_pause();
}

void Job::abort(std::exception_ptr error) {
  if (!error_) error_ = std::move(error);
  fail();
}

void Job::rethrow() const {
  if (error_) std::rethrow_exception(error_);
}

}  // namespace star
