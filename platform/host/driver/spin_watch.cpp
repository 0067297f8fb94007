#include "platform/host/driver/spin_watch.h"

#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include "platform/host/driver/loaded_objects.h"
#include "platform/host/driver/platform_link.h"
#include "platform/host/driver/thread_cpu_time.h"

namespace star {
namespace {

constexpr long kSampleNanoseconds = 1'000'000;

/// A spin shows at most so many states in so many samples.
constexpr std::size_t kWindow = 12;
constexpr std::ptrdiff_t kMostStates = 3;

constexpr std::size_t kChancePolls = 3;

/// A leaf function may keep its variables this far below the stack pointer.
constexpr Address kRedZone = 128;
constexpr Address kMostStackBytes = 1 << 20;

/// A sample takes as much real time as about this many rounds of polls.
constexpr unsigned kRoundsPerSample = 1000;

constexpr Time kLongestStep = 100 * kMicrosecond;

/// The CPU time that a silent thread gets to act on a write.
constexpr Time kGrace = kSampleNanoseconds * kNanosecond;

/// Since the thread's last call.
struct Silence {
  std::uint64_t call_count = 0;
  Time started = 0;   ///< In the thread's CPU time,
  Time answered = 0;  ///< as is its last write.
  std::size_t samples = 0;
  std::array<std::size_t, kWindow> states{};
  std::size_t shmem_polls = 0;
  Time step = kMicrosecond;  ///< How much simulated time the next wait may take.
};

Silence silence;
Address stack_top = 0;

std::size_t hash_bytes(const void* bytes, std::size_t length) {
  return std::hash<std::string_view>()({static_cast<const char*>(bytes), length});
}

/// Gives nothing where the state is not all there is: in a system call, or on a foreign or very
/// deep stack.
std::optional<std::size_t> hash_state([[maybe_unused]] const mcontext_t& machine) {
#if defined(__x86_64__)
  const Address bottom = machine.gregs[REG_RSP] - kRedZone;
  // The syscall instruction leaves its return address in RCX.
  if (machine.gregs[REG_RCX] != machine.gregs[REG_RIP] && stack_top - bottom <= kMostStackBytes) {
    return hash_bytes(machine.gregs, sizeof(greg_t) * REG_RIP) ^
           hash_bytes(machine.fpregs->_st, sizeof(machine.fpregs->_st)) ^
           hash_bytes(machine.fpregs->_xmm, sizeof(machine.fpregs->_xmm)) ^
           hash_bytes(pointer_to(bottom), stack_top - bottom);
  }
#endif
  return std::nullopt;
}

bool repeats(const mcontext_t& machine) {
  VALGRIND_DISABLE_ERROR_REPORTING;  // Much of a stack is uninitialised.
  std::optional<std::size_t> state = hash_state(machine);
  VALGRIND_MAKE_MEM_DEFINED(&state, sizeof(state));
  VALGRIND_ENABLE_ERROR_REPORTING;
  if (!state) {
    silence.samples = 0;
    return false;
  }
  silence.states[silence.samples++ % kWindow] = *state;
  auto states = silence.states;
  std::sort(states.begin(), states.end());
  return silence.samples >= kWindow &&
         std::unique(states.begin(), states.end()) - states.begin() <= kMostStates;
}

/// OpenSHMEM's waits for several words, and loops of its tests, go through too many states to be
/// seen to repeat. One sample there may be chance, so it takes a few.
bool polls_in_shmem([[maybe_unused]] const mcontext_t& machine) {
#if defined(__x86_64__)
  const std::string_view name = shmem_function_at(pointer_to(machine.gregs[REG_RIP]));
  if (name.find("_wait") != std::string_view::npos ||
      name.find("_test") != std::string_view::npos) {
    return ++silence.shmem_polls > kChancePolls;
  }
#endif
  return false;
}

bool is_overdue(const PlatformLink& link) {
  const Time now = thread_cpu_time();
  return now - silence.started >= link.longest_silence() && now - silence.answered >= kGrace;
}

/// What came before a write says nothing of what the thread will do. A spin that was recognised
/// will be so again, so it need not count towards the timeout.
void note_answer(const Wait& wait) {
  silence.samples = silence.shmem_polls = 0;
  silence.answered = thread_cpu_time();
  if (wait.reason == Wait::Reason::kSpin) silence.started = silence.answered;
}

void take_sample(const mcontext_t& machine) {
  PlatformLink* link = PlatformLink::get();
  if (link == nullptr || link->is_threaded()) return;
  const std::uint64_t calls = link->call_count();
  if (calls != silence.call_count || calls % 2 != 0) {
    silence = {calls, thread_cpu_time()};
    return;
  }
  Wait wait;
  if (repeats(machine)) {
    wait.reason = Wait::Reason::kSpin;
    wait.rounds = kRoundsPerSample;
    link->note_spinner();
  } else if (polls_in_shmem(machine)) {
    wait.reason = Wait::Reason::kSpin;  // With no rounds: a loop of tests may be doing work too.
    link->note_spinner();
  } else if (is_overdue(*link)) {
    wait.reason = Wait::Reason::kSilence;
  } else {
    return;
  }
  wait.wake = Wait::Wake::kAnyWrite;
  wait.until = link->now() + silence.step;
  silence.step = std::min(2 * silence.step, kLongestStep);
  link->wait_between_calls(wait);
  if (link->now() != wait.until) note_answer(wait);
}

/// On a busy computer a thread can be sampled again and again without getting to run, which would
/// look like a spin. So each sample sets the resume flag, which the processor clears with the next
/// instruction that it completes.
bool has_run_since_last_sample([[maybe_unused]] mcontext_t& machine) {
#if defined(__x86_64__)
  constexpr greg_t kResumeFlag = 1 << 16;
  greg_t& flags = machine.gregs[REG_EFL];
  return (std::exchange(flags, flags | kResumeFlag) & kResumeFlag) == 0;
#else
  return true;
#endif
}

void on_sample_signal(int /*signal*/, siginfo_t* /*info*/, void* context) {
  const int error = errno;
  mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
  if (has_run_since_last_sample(machine)) take_sample(machine);
  errno = error;
}

Address find_stack_top() {
  pthread_attr_t attributes;
  void* bottom = nullptr;
  std::size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return address_of(bottom) + size;
}

}  // namespace

void watch_for_spins() {
  // A program that uses the signal keeps it.
  struct sigaction action {};
  sigaction(kSampleSignal, nullptr, &action);
  if (action.sa_handler != SIG_DFL) return;
  stack_top = find_stack_top();
  action.sa_sigaction = on_sample_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(kSampleSignal, &action, nullptr);
  sigset_t sample;
  sigemptyset(&sample);
  sigaddset(&sample, kSampleSignal);
  pthread_sigmask(SIG_UNBLOCK, &sample, nullptr);  // Many a program blocks all signals.

  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = kSampleSignal;
  event._sigev_un._tid = gettid();
  timer_t timer{};
  const itimerspec period{{0, kSampleNanoseconds}, {0, kSampleNanoseconds}};
  if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0) {
    timer_settime(timer, 0, &period, nullptr);
  }
}

}  // namespace star
