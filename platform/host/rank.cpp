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
  process_.emplace(job_.command, rank_, job_.ranks, job_.config.call_time);
  while (state_ == State::kRunning) {
    const RankProcess::Stop stop = process_->await_stop();
    at_doorbell_ = stop.kind == RankProcess::Stop::Kind::kDoorbell;
    post_commands();
    wait_until(process_->mailbox().now);
    if (at_doorbell_) {
      serve_wait();
      continue;
    }
    active_until_ = current_time();
    job_.note_activity();
    if (stop.kind == RankProcess::Stop::Kind::kPmiLine) {
      serve_pmi(stop.line);
    } else if (std::optional<std::string> reason = process_->child().failure()) {
      fail(std::move(*reason));
    } else {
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
    active_until_ = current_time();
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
  job_.inexact |= wait_.kind == Wait::Kind::kAnyWrite;

  const bool polling = wait_.rounds != 0;
  const bool quiet = polling && job_.quiet();
  if (std::exchange(seen_activity_, job_.activity()) != job_.activity() || !quiet) {
    quiet_rounds_ = 0;
  }
  quiet_rounds_ += wait_.rounds;
  // A rank that is stuck gets no more turns, which lets the simulation run out of events.
  if (quiet && quiet_rounds_ > job_.config.stall_limit && !wait_is_met()) {
    wait(wait_met_ | job_.on_activity());
  }

  const Time until = wait_.until + (quiet ? 0 : std::min(wait_.skip, kNever - wait_.until));
  const unsigned sleeps = !polling && until <= kLatestTime ? 1 : 0;
  job_.sleepers += sleeps;
  if (until > kLatestTime) {
    while (!wait_is_met()) wait(wait_met_);
  } else if (until > current_time() && !wait_is_met()) {
    wait(to_systemc(until - current_time()), wait_met_);
  }
  job_.sleepers -= sleeps;

  if (!polling || wait_is_met()) active_until_ = current_time();
  publish_time();
  process_->answer_doorbell();
}

std::uint64_t Rank::watched(const Wait::Watch& watch) const {
  std::uint64_t word = 0;
  if (const std::uint8_t* bytes = process_->shared(watch.address, sizeof(word))) {
    std::memcpy(&word, bytes, sizeof(word));
  }
  return word;
}

bool Rank::wait_is_met() const {
  if (wait_.kind == Wait::Kind::kNotice) return shared_written_;
  if (wait_.kind == Wait::Kind::kAnyWrite) return written_;
  return std::any_of(wait_.watches.begin(), wait_.watches.end(), [this](const Wait::Watch& watch) {
    return watch.address != 0 && watched(watch) >= watch.threshold;
  });
}

/// The last step before the process runs again. None runs after a rank has failed.
void Rank::publish_time() {
  state_ = State::kRunning;
  while (job_.failed()) wait(wait_met_);
  shared_written_ = written_ = false;
  Mailbox& mailbox = process_->mailbox();
  mailbox.now = mailbox.synced = current_time();
}

void Rank::fail(std::string reason) {
  state_ = State::kFailed;
  failure_ = std::move(reason);
  job_.fail();
}

void Rank::b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& /*delay*/) {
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
  if (!ok || !access.is_write()) return;
  written_ = true;
  shared_written_ |= process_->shared(address, length) != nullptr;
  if (state_ == State::kWaiting && wait_is_met()) wait_met_.notify();
}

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
  const std::string call(wait_.call.data(), strnlen(wait_.call.data(), wait_.call.size()));
  switch (wait_.kind) {
    case Wait::Kind::kReply:
      return fmt::format("waits in {} for its NIC to finish", call);
    case Wait::Kind::kEvent:
      return fmt::format("waits in {} for an event on event queue {:#x}", call, wait_.handle);
    case Wait::Kind::kCount:
      return fmt::format("waits in {} for counter {:#x} to reach {}; it stands at {}", call,
                         wait_.handle, wait_.watches[0].threshold, watched(wait_.watches[0]));
    case Wait::Kind::kNotice:
      return fmt::format("waits for {} {:#x}, polling with {}",
                         kind_of(wait_.handle) == HandleKind::kCt ? "counter" : "event queue",
                         wait_.handle, call);
    case Wait::Kind::kAnyWrite:
      return "waits for a write to its memory, spinning on it";
    default:
      return fmt::format("sleeps in {}{}", call, wait_.rounds != 0 ? ", between polls" : "");
  }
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
