#include "platform/host/rank.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "star/support/stop_request.h"
#include "star/support/systemc_time.h"
#include "star/support/transactions.h"

#include "platform/host/portals_version.h"
#include "platform/host/wait_report.h"

namespace star {
namespace {

void wait_until(Time time) {
  time = std::min(time, kLatestTime);
  if (time > current_time()) sc_core::wait(to_systemc(time - current_time()));
}

}  // namespace

Rank::Rank(const sc_core::sc_module_name& name, Job& job, unsigned rank)
    : sc_module(name), job_(job), rank_(rank) {
  memory.register_b_transport(this, &Rank::b_transport);
  SC_THREAD(run);
}

void Rank::run() {
  try {
    run_process();
  } catch (const std::exception&) {
    job_.abort(std::current_exception());
  }
}

void Rank::run_process() {
  if (job_.failed() || StopRequest::made()) return;
  process_.emplace(job_, rank_);
  while (state_ == State::kRunning && !StopRequest::made()) {
    const RankProcess::Stop stop = process_->await_stop(barrier_.has_value());
    in_library_ = stop.kind == RankProcess::Stop::Kind::kWait;
    if (stop.kind == RankProcess::Stop::Kind::kInterrupted) return;
    post_commands();
    if (in_library_) {
      serve_wait();
      continue;
    }
    wait_until(process_->mailbox().now);
    if (stop.kind == RankProcess::Stop::Kind::kPmiLine) {
      serve_pmi(stop.line);
    } else if (const auto& path = process_->mailbox().user_of_other_portals; path[0] != '\0') {
      const std::string_view name(path.data(), strnlen(path.data(), path.size()));
      throw std::invalid_argument(fmt::format("{}: {}", name, kOtherPortals));
    } else if (std::optional<std::string> reason = process_->child().failure()) {
      fail(std::move(*reason));
    } else {
      job_.note_activity();
      state_ = State::kFinished;
      exited_at_ = current_time();
    }
  }
}

void Rank::post_commands() {
  Mailbox& mailbox = process_->mailbox();
  if (job_.timeline != nullptr) mailbox.calls.empty_into(*job_.timeline, rank_);
  const std::size_t count =
      std::min<std::size_t>(std::exchange(mailbox.posted_count, 0), mailbox.posted.size());
  for (std::size_t i = 0; i < count; ++i) {
    Mailbox::Posted posted = mailbox.posted[i];
    sc_core::sc_time delay = lead_of(std::min(posted.at, kLatestTime));
    std::uint64_t ring = 1;
    write_register(nic_register::kCommand, &posted.command, sizeof(posted.command), delay);
    write_register(nic_register::kDoorbell, &ring, sizeof(ring), delay);
    job_.note_activity(delay.value());
  }
}

void Rank::write_register(Address offset, void* data, std::size_t length, sc_core::sc_time& delay) {
  set_transfer(payload_, tlm::TLM_WRITE_COMMAND, offset, data, length);
  nic_registers->b_transport(payload_, delay);
  sc_assert(payload_.is_response_ok());
}

void Rank::serve_pmi(const std::string& line) {
  const PmiServer::Answer answer = job_.pmi.serve(line);
  if (answer.kind == PmiServer::Answer::Kind::kFailure) return fail(answer.text);
  if (answer.kind == PmiServer::Answer::Kind::kQuit) job_.quit(rank_);
  // Other threads may have work to do, so the rank as a whole must not wait here.
  const bool alone = process_->mailbox().threaded == 0;
  if (answer.kind == PmiServer::Answer::Kind::kNotYet) {
    state_ = State::kAskingPmi;
    if (alone && job_.count_rounds(rank_, 1)) wait(job_.on_activity());
    wait_until(current_time() + job_.config.call_time);
  } else {
    job_.note_activity();
  }
  const bool is_barrier = answer.kind == PmiServer::Answer::Kind::kAfterBarrier;
  if (is_barrier) {
    state_ = State::kInBarrier;
    barrier_ = {job_.enter_barrier(), answer.text};
    if (alone) wait(job_.on_barrier());
  }
  resume();
  if (!is_barrier) process_->answer_pmi(answer.text);
}

void Rank::serve_wait() {
  wait_ = process_->mailbox().wait;
  const Time start = std::min(process_->mailbox().now, kLatestTime);
  const bool spins = wait_.reason == Wait::Reason::kSpin || wait_.reason == Wait::Reason::kSilence;
  // These two depend on what the rest of the platform has done by then.
  if (spins || wait_.rounds != 0) wait_until(start);
  state_ = State::kWaiting;
  if (wait_.skips != 0) {
    job_.notes.insert("a rank polled, or read its clock, for so long that time skipped ahead");
  }
  if (spins) bound_spin();

  if (wait_.rounds != 0 && job_.count_rounds(rank_, wait_.rounds) && written_at_ == kNever &&
      !barrier_passed()) {
    stay_stuck();
  }
  while (true) {
    // Data that is in memory but has not landed must not be seen, even if the time is up.
    const Time met = wait_met_at();
    const Time end = met == kNever ? wait_.until : met;
    // A call that has the driver to itself must get the reply that it waits for.
    if (end <= current_time() || (barrier_passed() && wait_.reason != Wait::Reason::kReply)) break;
    await_news(std::max(end, start));
  }
  wait_until(start);
  resume();
}

/// A rank that is stuck gets no more turns, which lets the simulation run out of events. It gets
/// one more for a thread that sleeps while another loops.
void Rank::stay_stuck() {
  stuck_ = true;
  if (wait_.last_deadline > current_time() &&
      std::exchange(reprieved_after_, job_.last_activity()) != job_.last_activity()) {
    wait(to_systemc(wait_.last_deadline - current_time()), on_write_ | job_.on_activity());
  } else {
    wait(on_write_ | job_.on_activity());
  }
  stuck_ = false;
}

void Rank::await_news(Time until) {
  const auto await = [&](const auto& news) {
    if (until > kLatestTime) return wait(news);
    wait(to_systemc(until - current_time()), news);
  };
  if (barrier_) return await(on_write_ | job_.on_barrier());
  await(on_write_);
}

/// Time passes for a rank that makes no call only if something else needs it to, and then at least
/// until that.
void Rank::bound_spin() {
  if (wait_.reason == Wait::Reason::kSilence && !std::exchange(warned_of_silence_, true)) {
    fmt::print(stderr,
               "starvp: note: rank {} makes no call and may be spinning on memory, so the rest of "
               "the platform goes on; if it only computes, raise host.spin_timeout\n",
               rank_);
  }
  if (!sc_core::sc_pending_activity()) {
    wait_.until = current_time();
    return;
  }
  wait_.until = std::max(wait_.until, next_activity());
  process_->mailbox().inexact |= kBySpinning;
}

std::uint64_t Rank::watched(const Wait::Watch& watch) const {
  std::uint64_t word = 0;
  if (const std::uint8_t* bytes = process_->memory().shared(watch.address, sizeof(word))) {
    std::memcpy(&word, bytes, sizeof(word));
  }
  return word;
}

/// kNever, while that is not known.
Time Rank::wait_met_at() const {
  if (wait_.wake == Wait::Wake::kNotice) return noticed_at_;
  if (wait_.wake == Wait::Wake::kAnyWrite) return written_at_;
  const bool met =
      std::any_of(wait_.watches.begin(), wait_.watches.end(), [this](const Wait::Watch& watch) {
        return watch.address != 0 && watched(watch) >= watch.threshold;
      });
  return met ? current_time() : kNever;
}

/// The last step before the process runs again. None runs after a rank has failed or quit.
void Rank::resume() {
  state_ = State::kRunning;
  while (job_.failed() || job_.has_quit()) wait(on_write_);
  noticed_at_ = written_at_ = kNever;
  Mailbox& mailbox = process_->mailbox();
  mailbox.now = mailbox.synced = current_time();
  if (barrier_passed()) process_->answer_pmi(std::exchange(barrier_, std::nullopt)->answer);
}

void Rank::fail(std::string reason) {
  state_ = State::kFailed;
  failure_ = std::move(reason);
  job_.fail();
}

void Rank::b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& delay) {
  const Address address = access.get_address();
  const std::size_t length = access.get_data_length();
  bool ok = false;
  try {
    ok = process_ &&
         (access.is_write() ? process_->memory().write(address, access.get_data_ptr(), length)
                            : process_->memory().read(address, access.get_data_ptr(), length));
  } catch (const std::exception&) {
    job_.abort(std::current_exception());
  }
  access.set_response_status(ok ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
  if (!ok && finished()) {
    job_.notes.insert(
        "a rank exited without PtlFini, and its NIC lost a transfer that needed its memory");
  }
  if (!ok || !access.is_write()) return;

  // Data is seen a call later, so that a poller does not wake just before the event that follows.
  const bool is_notice = process_->memory().shared(address, length) != nullptr;
  const Time seen = current_time() + delay.value() + (is_notice ? 0 : job_.config.call_time);
  written_at_ = std::min(written_at_, seen);
  if (is_notice) noticed_at_ = std::min(noticed_at_, seen);
  if (state_ == State::kWaiting && (stuck_ || wait_met_at() != kNever)) on_write_.notify(delay);
}

RankResults Rank::results() const {
  if (!process_) return {};
  const Mailbox& mailbox = process_->mailbox();
  return {mailbox.inexact, mailbox.used_portals != 0, mailbox.computed, exited_at_};
}

std::optional<std::string> Rank::failure() const {
  if (state_ == State::kFailed) return failure_;
  return process_ && process_->child().has_ended() ? process_->child().failure() : std::nullopt;
}

std::string Rank::describe() const {
  if (std::optional<std::string> reason = failure()) return *reason;
  if (!process_) return "has not started";
  if (state_ == State::kFinished) return "has exited";
  if (state_ == State::kRunning || barrier_passed()) return "is running";
  if (state_ == State::kAskingPmi) return "waits for a PMI key that no rank has put";
  const unsigned parked = process_->mailbox().parked.threads;
  std::string barrier = fmt::format("waits in a PMI barrier, which {} of {} ranks have entered",
                                    job_.in_barrier(), job_.ranks);
  if (state_ == State::kInBarrier || (barrier_ && parked == 0)) return barrier;
  std::string text = describe_wait(wait_, watched(wait_.watches[0]));
  if (parked > 1) text += fmt::format("; {} of its threads wait in calls", parked);
  return barrier_ ? text + "; another thread " + barrier : text;
}

void Rank::end_process() {
  if (process_ && in_library_) {
    if (process_->is_debugged()) {
      fmt::print(stderr, "starvp: the run has ended, and rank {} {}\n", rank_, describe());
    }
    process_->hang_up();
  }
  process_.reset();
}

}  // namespace star
