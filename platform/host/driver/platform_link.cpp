#include "platform/host/driver/platform_link.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace star {
namespace {

/// A program that only posts, or reads clocks, hands over once it is this many calls ahead.
constexpr unsigned kMaxCallsAhead = 256;

/// So many polls in a row, with nothing between them, are taken for a spin.
constexpr unsigned kPollsPerRound = 64;

/// A long wait for something may skip ahead by this part of the time that it has taken so far.
constexpr unsigned kSkipDivisor = 16;
constexpr Time kLongestSkip = kMillisecond;

/// Finding a spin on plain memory takes as much real time as about this many rounds of polls.
constexpr unsigned kRoundsPerSpin = 1000;
constexpr Time kSpinSkip = 100 * kMillisecond;

constexpr std::size_t kArenaOffset = (sizeof(Mailbox) / 4096 + 1) * 4096;

bool forked = false;

int descriptor_from(const char* variable) {
  const char* text = std::getenv(variable);
  return text == nullptr ? -1 : static_cast<int>(std::strtol(text, nullptr, 10));
}

}  // namespace

PlatformLink* PlatformLink::attach() {
  void* mapped = mmap(nullptr, kSharedBytes, PROT_READ | PROT_WRITE, MAP_SHARED,
                      descriptor_from(kMailboxVariable), 0);
  if (mapped == MAP_FAILED) return nullptr;
  Mailbox& mailbox = *static_cast<Mailbox*>(mapped);
  if (mailbox.version != Mailbox::kVersion) {
    std::fputs("starvp: this program loaded the libportals of another version of starvp\n", stderr);
    _exit(EXIT_FAILURE);
  }
  mailbox.pid = getpid();
  mailbox.base = address_of(mapped);
  pthread_atfork(nullptr, nullptr, [] { forked = true; });
  // Never freed: the program may read a clock while it exits.
  return new PlatformLink(mailbox, descriptor_from(kDoorbellVariable),
                          descriptor_from(kAnswerVariable));
}

PlatformLink* PlatformLink::get() {
  static PlatformLink* const link = attach();
  return forked ? nullptr : link;
}

PlatformLink::Call::Call(PlatformLink& link, const char* name) : link_(link), lock_(link.mutex_) {
  ++link_.call_count_;
  link_.call_ = name;
  Mailbox& mailbox = link_.mailbox_;
  if (mailbox.now - mailbox.synced >= kMaxCallsAhead * mailbox.call_time) link_.sync();
  mailbox.now += mailbox.call_time;
}

PlatformLink::Call::~Call() { ++link_.call_count_; }

void* PlatformLink::arena() const { return reinterpret_cast<char*>(&mailbox_) + kArenaOffset; }

std::size_t PlatformLink::arena_size() { return kSharedBytes - kArenaOffset; }

Time PlatformLink::read_clock() {
  polls_.disturbed = polls_.timed = true;
  return now();
}

void PlatformLink::post(const Command& command) {
  if (mailbox_.posted_count == mailbox_.posted.size()) sync();
  mailbox_.posted[mailbox_.posted_count++] = {now(), command};
  note_progress();
}

void PlatformLink::note_progress() {
  polls_.disturbed = true;
  polls_.since = kNever;
}

void PlatformLink::sync() {
  Wait catch_up;
  catch_up.until = now();
  wait(catch_up);
}

void PlatformLink::sleep_until(Time time) {
  Wait sleep;
  sleep.until = time;
  sleep.rounds = polls_.unsynced != 0 ? 1 : 0;
  wait(sleep);
}

void PlatformLink::wait_for_write() {
  if (!mutex_.try_lock()) return;
  Wait spin;
  spin.kind = Wait::Kind::kAnyWrite;
  spin.until = now() + kMicrosecond;
  spin.skip = kSpinSkip;
  spin.rounds = kRoundsPerSpin;
  wait(spin);
  mutex_.unlock();
}

void PlatformLink::wait(Wait wait) {
  const int error = errno;
  std::strncpy(wait.call.data(), call_, wait.call.size() - 1);
  mailbox_.wait = wait;
  polls_.unsynced = 0;
  char ring = '!';
  if (TEMP_FAILURE_RETRY(write(doorbell_, &ring, 1)) != 1 ||
      TEMP_FAILURE_RETRY(read(answer_, &ring, 1)) != 1) {
    std::fflush(nullptr);  // The run is over, and this rank was still waiting.
    _exit(EXIT_FAILURE);
  }
  errno = error;
}

/// Polls are first answered from what the rank has seen so far. If they turn out to be a spin,
/// time is wound back to its start and the rank waits instead, so that it sees news at the very
/// time that it arrives. If the program does anything else between polls, it hands over.
bool PlatformLink::poll_failed(ptl_handle_any_t handle) {
  const bool disturbed = std::exchange(polls_.disturbed, false);
  polls_.since = std::min(polls_.since, now());
  if (polls_.unsynced == 0) polls_.last_start = now();
  const bool spinning = !disturbed && polls_.unsynced == kPollsPerRound;
  if (!spinning && !(disturbed && polls_.unsynced != 0)) {
    ++polls_.unsynced;
    return false;
  }

  Wait notice;
  notice.kind = Wait::Kind::kNotice;
  notice.handle = handle;
  notice.rounds = 1;
  const Time skip = std::min((now() - polls_.since) / kSkipDivisor, kLongestSkip);
  notice.until = now() + (polls_.timed ? skip : 0);
  notice.skip = polls_.timed ? 0 : skip;
  polls_.timed = false;
  if (spinning) mailbox_.now = polls_.last_start;
  wait(notice);
  return true;
}

}  // namespace star
