#include "platform/partition/spread_program.h"

#include "star/support/systemc_time.h"

#include "platform/host/pmi/pmi_line.h"

namespace star {

SpreadProgram::SpreadProgram(Job& job, unsigned own_ranks) : job_(job), own_ranks_(own_ranks) {
  job.pmi.on_served = [this](const std::string& line, const PmiServer::Answer& answer) {
    if (!replaying_) note(line, answer);
  };
  job.on_barrier_entry = [this] {
    entered_ = current_time();
    if (job_.in_barrier_here() == own_ranks_) filled.notify(sc_core::SC_ZERO_TIME);
  };
  sc_core::sc_spawn_options options;
  options.spawn_method();
  options.dont_initialize();
  options.set_sensitivity(&pass_);
  sc_core::sc_spawn(
      [this] {
        passing_ = false;
        job_.pass_barrier();
      },
      "pmi_barrier", &options);
}

SpreadJob::State SpreadProgram::take_state() {
  const bool active = std::exchange(activities_, job_.activities()) != job_.activities();
  return {own_ranks_, passing_ ? 0 : job_.in_barrier_here(), entered_, active, job_.stalled()};
}

void SpreadProgram::hear(const State& all, bool active_elsewhere) {
  if (active_elsewhere) job_.forget_rounds();
  job_.in_barrier_elsewhere = all.in_barrier - (passing_ ? 0 : job_.in_barrier_here());
  if (all.in_barrier != all.ranks) return;
  passing_ = true;
  pass_.notify(lead_of(all.barrier_ends));
}

void SpreadProgram::note(const std::string& line, const PmiServer::Answer& answer) {
  if (answer.kind == PmiServer::Answer::Kind::kFailure) return;
  const Moment now{current_time(), job_.barriers_passed()};
  const std::string command = pmi_field(line, "cmd");
  if (command == "put" || answer.kind == PmiServer::Answer::Kind::kQuit) news_.put(now, line);
  if (command != "get") return;
  const std::string key = pmi_field(line, "key");
  last_asked_[key] = now;
  const auto put = put_elsewhere_.find(key);
  raced_ |= put != put_elsewhere_.end() && !(put->second < now);
}

void SpreadProgram::pack(Parcel& parcel) {
  parcel.bytes.swap(news_.bytes);
  news_.clear();
}

void SpreadProgram::unpack(Parcel& parcel) {
  replaying_ = true;
  while (!parcel.exhausted()) {
    const auto put = parcel.take<Moment>();
    const auto line = parcel.take<std::string>();
    if (job_.pmi.serve(line).kind == PmiServer::Answer::Kind::kQuit) {
      job_.hear_of_quit();
      raced_ |= own_ranks_ != 0 && job_.last_activity() >= put.time;
      continue;
    }
    const std::string key = pmi_field(line, "key");
    put_elsewhere_[key] = put;
    const auto asked = last_asked_.find(key);
    raced_ |= asked != last_asked_.end() && !(asked->second < put);
  }
  replaying_ = false;
}

}  // namespace star
