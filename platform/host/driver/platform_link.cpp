#include "platform/host/driver/platform_link.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace star {
namespace {

/// A program that never waits hands over once it is this many calls ahead.
constexpr unsigned kMaxCallsAhead = 256;

/// So many looks in a row, with nothing between them, are taken for a spin.
constexpr unsigned kLooksPerSpin = 64;

/// Where time cannot be wound back, news may be seen late by this part of the wait so far.
constexpr unsigned kLatenessDivisor = 32;
constexpr unsigned kMostUnsynced = kMaxCallsAhead / 4;

/// After so many looks, time skips ahead: in each round by this part of the time since then.
constexpr std::uint64_t kExactLooks = 4'000'000;
constexpr unsigned kSkipDivisor = 256;
constexpr Time kLongestSkip = kMillisecond;

constexpr std::size_t kArenaOffset = (sizeof(Mailbox) / 4096 + 1) * 4096;

bool forked = false;

pid_t this_thread() {
  thread_local const pid_t id = gettid();
  return id;
}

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
  if (mailbox.pid != 0 && mailbox.pid != getpid() && kill(mailbox.pid, 0) == 0) {
    munmap(mapped, kSharedBytes);
    return nullptr;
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
  // Before its first command, it does not matter which thread a rank starts on.
  if (link_.thread_.exchange(this_thread()) != this_thread() && link_.has_posted_) {
    mailbox.inexact = 1;
  }
  if (mailbox.now - mailbox.synced >= kMaxCallsAhead * mailbox.call_time) link_.sync();
  mailbox.now += mailbox.call_time;
}

PlatformLink::Call::~Call() { ++link_.call_count_; }

void* PlatformLink::arena() const { return reinterpret_cast<char*>(&mailbox_) + kArenaOffset; }

std::size_t PlatformLink::arena_size() { return kSharedBytes - kArenaOffset; }

bool PlatformLink::is_own_thread() const { return thread_ == this_thread(); }

void PlatformLink::post(const Command& command) {
  if (mailbox_.posted_count == mailbox_.posted.size()) sync();
  mailbox_.posted[mailbox_.posted_count++] = {now(), command};
  has_posted_ = true;
  note_progress();
}

void PlatformLink::note_progress() {
  looks_.count = 0;
  looks_.observed = true;
}

void PlatformLink::sync() {
  Wait catch_up;
  catch_up.until = now();
  wait(catch_up);
}

void PlatformLink::wait_between_calls(const Wait& wait) {
  if (!mutex_.try_lock()) return;
  this->wait(wait);
  mutex_.unlock();
}

void PlatformLink::wait(Wait wait) {
  const int error = errno;
  std::strncpy(wait.call.data(), call_, wait.call.size() - 1);
  mailbox_.wait = wait;
  looks_.unsynced = 0;
  char ring = '!';
  if (TEMP_FAILURE_RETRY(write(doorbell_, &ring, 1)) != 1 ||
      TEMP_FAILURE_RETRY(read(answer_, &ring, 1)) != 1) {
    std::fflush(nullptr);  // The run is over, and this rank was still waiting.
    _exit(EXIT_FAILURE);
  }
  errno = error;
}

/// Looks are first answered from what the rank has seen so far. If they turn out to be a spin, time
/// is wound back to its start and the rank waits instead, so that it sees news at the very time
/// that it arrives. A program that does anything else between looks hands over sooner.
bool PlatformLink::look_failed(Wait::Reason reason, ptl_handle_any_t handle) {
  if (++looks_.count == kExactLooks) looks_.skipping_since = now();
  if (looks_.unsynced == 0) {
    looks_.first_unsynced = now();
    looks_.observed = false;
  }
  looks_.observed |= reason == Wait::Reason::kClock;
  const std::uint64_t allowed =
      looks_.observed ? std::clamp<std::uint64_t>(looks_.count / kLatenessDivisor, 1, kMostUnsynced)
                      : kLooksPerSpin;
  if (looks_.unsynced++ < allowed) return false;

  Wait round;
  round.reason = reason;
  round.handle = handle;
  round.rounds = 1;
  round.until = now();
  // Two readings of a clock are not yet a loop, and must not wait for a write to land.
  if (looks_.count > 2) round.wake = Wait::Wake::kAnyWrite;
  if (looks_.count > kExactLooks) {
    round.skips = 1;
    round.until += std::min((now() - looks_.skipping_since) / kSkipDivisor, kLongestSkip);
  }
  if (!looks_.observed) mailbox_.now = looks_.first_unsynced;
  wait(round);
  return true;
}

}  // namespace star
