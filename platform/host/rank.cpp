#include "platform/host/rank.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include <fmt/core.h>

#include "star/support/systemc_time.h"
#include "star/support/transactions.h"

namespace star {
namespace {

void wait_until(Time time) {
  time = std::min(time, kLatestTime);
  if (time > current_time()) sc_core::wait(to_systemc(time - current_time()));
}

/// `value` is what the first watch sees.
std::string describe_wait(const Wait& wait, std::uint64_t value) {
  const std::string call(wait.call.data(), strnlen(wait.call.data(), wait.call.size()));
  const bool polls = wait.watches[0].address == 0;
  const std::string others =
      wait.objects > 1 ? fmt::format(" (or for one of {} more)", wait.objects - 1) : "";
  switch (wait.reason) {
    case Wait::Reason::kReply:
      return fmt::format("waits in {} for its NIC to finish", call);
    case Wait::Reason::kEvent:
      return fmt::format("waits {} {} for an event on event queue {:#x}{}",
                         polls ? "by polling" : "in", call, wait.handle, others);
    case Wait::Reason::kCount:
      if (polls) return fmt::format("waits by polling {} for counter {:#x}", call, wait.handle);
      return fmt::format("waits in {} for counter {:#x} to reach {}; it stands at {}{}", call,
                         wait.handle, wait.watches[0].threshold, value, others);
    case Wait::Reason::kClock:
      return "waits in a loop that reads the clock";
    case Wait::Reason::kSleep:
      return fmt::format("waits in {}", call);
    default:
      return "waits for a write to its memory, spinning on it";
  }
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
  if (job_.failed()) return;
  process_.emplace(job_.command, rank_, job_.ranks, job_.config);
  while (state_ == State::kRunning) {
    const RankProcess::Stop stop = process_->await_stop();
    at_doorbell_ = stop.kind == RankProcess::Stop::Kind::kDoorbell;
    post_commands();
    wait_until(process_->mailbox().now);
    if (at_doorbell_) {
      serve_wait();
    } else if (stop.kind == RankProcess::Stop::Kind::kPmiLine) {
      serve_pmi(stop.line);
    } else if (std::optional<std::string> reason = process_->child().failure()) {
      fail(std::move(*reason));
    } else {
      job_.note_activity();
      state_ = State::kFinished;
    }
  }
}

void Rank::post_commands() {
  Mailbox& mailbox = process_->mailbox();
  const std::size_t count =
      std::min<std::size_t>(std::exchange(mailbox.posted_count, 0), mailbox.posted.size());
  for (std::size_t i = 0; i < count; ++i) {
    Mailbox::Posted posted = mailbox.posted[i];
    wait_until(posted.at);
    std::uint64_t ring = 1;
    write_register(nic_register::kCommand, &posted.command, sizeof(posted.command));
    write_register(nic_register::kDoorbell, &ring, sizeof(ring));
    job_.note_activity();
  }
}

void Rank::write_register(Address offset, void* data, std::size_t length) {
  set_transfer(payload_, tlm::TLM_WRITE_COMMAND, offset, data, length);
  sc_core::sc_time delay;
  nic_registers->b_transport(payload_, delay);
  sc_assert(payload_.is_response_ok());
}

void Rank::serve_pmi(const std::string& line) {
  const PmiServer::Answer answer = job_.pmi.serve(line);
  if (answer.kind == PmiServer::Answer::Kind::kFailure) return fail(answer.text);
  if (answer.kind == PmiServer::Answer::Kind::kNotYet) {
    state_ = State::kAskingPmi;
    if (job_.count_rounds(rank_, 1)) wait(job_.on_activity());
    wait_until(current_time() + job_.config.call_time);
  } else {
    job_.note_activity();
  }
  if (answer.kind == PmiServer::Answer::Kind::kAfterBarrier) {
    state_ = State::kInBarrier;
    job_.barrier();
  }
  publish_time();
  process_->answer_pmi(answer.text);
}

void Rank::serve_wait() {
  wait_ = process_->mailbox().wait;
  state_ = State::kWaiting;
  if (wait_.skips != 0) {
    job_.notes.insert("a rank polled, or read its clock, for so long that time skipped ahead");
  }
  if (wait_.reason == Wait::Reason::kSpin || wait_.reason == Wait::Reason::kSilence) bound_spin();

  // A rank that is stuck gets no more turns, which lets the simulation run out of events.
  if (wait_.rounds != 0 && job_.count_rounds(rank_, wait_.rounds) && written_at_ == kNever) {
    wait(on_write_ | job_.on_activity());
  }
  while (true) {
    // Data that is in memory but has not landed must not be seen, even if the time is up.
    const Time met = wait_met_at();
    const Time end = met == kNever ? wait_.until : met;
    if (end <= current_time()) break;
    if (end > kLatestTime) {
      wait(on_write_);
    } else {
      wait(to_systemc(end - current_time()), on_write_);
    }
  }
  publish_time();
  process_->answer_doorbell();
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
  wait_.until =
      std::max<Time>(wait_.until, current_time() + sc_core::sc_time_to_pending_activity().value());
  process_->mailbox().inexact = 1;
}

std::uint64_t Rank::watched(const Wait::Watch& watch) const {
  std::uint64_t word = 0;
  if (const std::uint8_t* bytes = process_->shared(watch.address, sizeof(word))) {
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

/// The last step before the process runs again. None runs after a rank has failed.
void Rank::publish_time() {
  state_ = State::kRunning;
  while (job_.failed()) wait(on_write_);
  noticed_at_ = written_at_ = kNever;
  Mailbox& mailbox = process_->mailbox();
  mailbox.now = mailbox.synced = current_time();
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
    ok = process_ && (access.is_write() ? process_->write(address, access.get_data_ptr(), length)
                                        : process_->read(address, access.get_data_ptr(), length));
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
  const bool is_notice = process_->shared(address, length) != nullptr;
  const Time seen = current_time() + delay.value() + (is_notice ? 0 : job_.config.call_time);
  written_at_ = std::min(written_at_, seen);
  if (is_notice) noticed_at_ = std::min(noticed_at_, seen);
  if (state_ == State::kWaiting) on_write_.notify();
}

bool Rank::inexact() const { return process_ && process_->mailbox().inexact != 0; }

std::optional<std::string> Rank::failure() const {
  if (state_ == State::kFailed) return failure_;
  return process_ && process_->child().has_ended() ? process_->child().failure() : std::nullopt;
}

std::string Rank::describe() const {
  if (std::optional<std::string> reason = failure()) return *reason;
  if (!process_) return "has not started";
  if (state_ == State::kFinished) return "has exited";
  if (state_ == State::kRunning || (state_ == State::kInBarrier && job_.in_barrier() == 0)) {
    return "is running";
  }
  if (state_ == State::kInBarrier) {
    return fmt::format("waits in a PMI barrier, which {} of {} ranks have entered",
                       job_.in_barrier(), job_.ranks);
  }
  if (state_ == State::kAskingPmi) return "waits for a PMI key that no rank has put";
  return describe_wait(wait_, watched(wait_.watches[0]));
}

void Rank::end_process() {
  constexpr std::chrono::milliseconds kTimeToFlush{1000};
  if (process_ && at_doorbell_) {
    process_->hang_up();
    process_->child().has_ended(kTimeToFlush);
  }
  process_.reset();
}

}  // namespace star
