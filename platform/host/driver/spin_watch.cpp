#include "platform/host/driver/spin_watch.h"

#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>
#include <functional>
#include <string_view>
#include <utility>

#include "platform/host/driver/platform_link.h"

namespace star {
namespace {

constexpr long kSampleNanoseconds = 1'000'000;
constexpr std::ptrdiff_t kRepeatsInASpin = 2;

/// A leaf function keeps its variables on either side of the stack pointer.
constexpr std::size_t kStackBytes = 128;

std::array<std::size_t, 32> samples{};
std::size_t sample_count = 0;
std::uint64_t sampled_call_count = 0;

std::size_t hash_bytes(const void* bytes, std::size_t length) {
  return std::hash<std::string_view>()({static_cast<const char*>(bytes), length});
}

std::size_t hash_state(const mcontext_t& machine) {
#if defined(__x86_64__)
  const std::uintptr_t stack = machine.gregs[REG_RSP];
  const std::size_t registers = hash_bytes(machine.gregs, sizeof(greg_t) * (REG_RIP + 1)) ^
                                hash_bytes(machine.fpregs->_st, sizeof(machine.fpregs->_st)) ^
                                hash_bytes(machine.fpregs->_xmm, sizeof(machine.fpregs->_xmm));
#elif defined(__aarch64__)
  const std::uintptr_t stack = machine.sp;
  const std::size_t registers = hash_bytes(&machine, sizeof(machine));
#else
#error "spin_watch.cpp needs to know this processor's stack pointer"
#endif
  return registers ^ hash_bytes(pointer_to(stack - kStackBytes), 2 * kStackBytes);
}

void take_sample(int /*signal*/, siginfo_t* /*info*/, void* context) {
  PlatformLink* link = PlatformLink::get();
  if (link == nullptr) return;
  const std::uint64_t calls = link->call_count();
  if (std::exchange(sampled_call_count, calls) != calls || calls % 2 != 0) {
    sample_count = 0;
    return;
  }
  const std::size_t state = hash_state(static_cast<ucontext_t*>(context)->uc_mcontext);
  const std::size_t kept = std::min(sample_count, samples.size());
  if (std::count(samples.begin(), samples.begin() + kept, state) >= kRepeatsInASpin) {
    return link->wait_for_write();
  }
  samples[sample_count++ % samples.size()] = state;
}

}  // namespace

void watch_for_spins() {
  // Debuggers pass this signal on without stopping. A program that uses it keeps it.
  constexpr int kSignal = SIGVTALRM;
  struct sigaction action {};
  sigaction(kSignal, nullptr, &action);
  if (action.sa_handler != SIG_DFL) return;
  action.sa_sigaction = take_sample;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(kSignal, &action, nullptr);

  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = kSignal;
  event._sigev_un._tid = gettid();
  timer_t timer{};
  const itimerspec period{{0, kSampleNanoseconds}, {0, kSampleNanoseconds}};
  if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0) {
    timer_settime(timer, 0, &period, nullptr);
  }
}

}  // namespace star
