/* Runs that clients_test.cpp judges from outside. */

#include <signal.h>
#include <starvp.h>
#include <sys/resource.h>

#include "check.h"

/* Rank 1 puts after a short and a long computation. */
CASE(declare_computation) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 0);
  barrier();
  const uint64_t start = now_ns();
  if (rank == 1) {
    starvp_compute(100e-9);
    starvp_compute(-1);
    starvp_compute(5e-3);
    OK(PtlPut(md, 0, 1, PTL_NO_ACK_REQ, to(0), kPt, 0, 0, NULL, 0));
  } else {
    next_event(PTL_EVENT_PUT);
    printf("%llu\n", (unsigned long long)(now_ns() - start));
  }
}

static uint64_t real_cpu_ns(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000000ULL +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000ULL;
}

/* Prints the simulated time for each unit of CPU time. It is long enough to pass for a spin. */
CASE(burn_cpu_time) {
  const uint64_t real_start = real_cpu_ns();
  const uint64_t start = now_ns();
  for (volatile long turns = 0; real_cpu_ns() - real_start < 100000000; ++turns) continue;
  const uint64_t simulated = now_ns() - start;
  printf("%f\n", (double)simulated / (double)(real_cpu_ns() - real_start));
}

/* As OpenSHMEM's waits do, many times over. */
CASE(spin_often) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_EVENT_COMM_DISABLE), PTL_PRIORITY_LIST, 0);
  md = bind_md(NULL, PTL_SIZE_MAX, PTL_MD_VOLATILE | PTL_MD_EVENT_SEND_DISABLE);
  barrier();
  const uint64_t start = now_ns();
  for (unsigned char round = 1; round <= 200; ++round) {
    if (round % 2 == rank) {
      OK(PtlPut(md, (uintptr_t)&round, 1, PTL_NO_ACK_REQ, to(1 - rank), kPt, 0, 0, NULL, 0));
    }
    while (round % 2 != rank && *(volatile unsigned char*)window != round) continue;
  }
  if (rank == 1) printf("%llu\n", (unsigned long long)(now_ns() - start) / 200);
}

static void burn(uint64_t cpu_ns) {
  const uint64_t end = real_cpu_ns() + cpu_ns;
  while (real_cpu_ns() < end) continue;
}

/* Rank 1 is silent for longer than an inexact rank's timeout, but only briefly after its answer. */
CASE(compute_after_a_spin) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_EVENT_COMM_DISABLE), PTL_PRIORITY_LIST, 0);
  md = bind_md(NULL, PTL_SIZE_MAX, PTL_MD_VOLATILE | PTL_MD_EVENT_SEND_DISABLE);
  barrier();
  const unsigned char answer = 1;
  if (rank == 0) {
    OK(PtlPut(md, (uintptr_t)&answer, 1, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
    return starvp_compute(1);
  }
  const uint64_t start = now_ns();
  burn(25000000);
  while (*(volatile unsigned char*)window != answer) continue;
  burn(6000000);
  printf("%llu\n", (unsigned long long)(now_ns() - start));
}

static struct sigaction sampler;
static volatile sig_atomic_t samples_left = 100;

/* The signal is blocked in here, so it comes again before the thread's next instruction. */
static void sample_again(int signal, siginfo_t* info, void* context) {
  sampler.sa_sigaction(signal, info, context);
  if (--samples_left > 0) raise(signal);
}

/* As on a busy computer, where a thread can be sampled many times without getting to run. */
CASE(compute_under_a_burst_of_samples) {
  open_ni(NULL);
  barrier();
  if (rank == 0) return starvp_compute(1);
  sigaction(SIGVTALRM, NULL, &sampler);
  EXPECT(sampler.sa_flags & SA_SIGINFO, SA_SIGINFO);
  struct sigaction burst = sampler;
  burst.sa_sigaction = sample_again;
  sigaction(SIGVTALRM, &burst, NULL);
  for (volatile uint64_t turns = 0; samples_left > 0; ++turns) continue;
}

int shmem_uchar_wait_until_any(const volatile unsigned char* bytes, int count);

CASE(wait_for_any_byte) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 0) put_and_wait(1, 0, 1234);
  if (rank == 1) printf("%d\n", shmem_uchar_wait_until_any(window, kBytes));
}

/* Rank 1 gets 5 messages early and takes the last first. Rank 0 posts 3 entries, and gets none. */
CASE(fill_the_lists) {
  open_ni(NULL);
  ptl_me_t spare = entry(0, PTL_ME_OP_PUT);
  spare.ignore_bits = ~0ULL;
  append(spare, PTL_OVERFLOW_LIST, 0);
  barrier();
  for (int bits = 0; bits < 5 && rank == 0; ++bits) put_and_wait(8, bits, 0);
  barrier();
  for (int bits = 4; bits >= 2; --bits) {
    append(entry(bits, PTL_ME_OP_PUT | PTL_ME_USE_ONCE), PTL_PRIORITY_LIST, 0);
  }
}

CASE(print_in_pieces) {
  printf("half of ");
  fflush(stdout);
  fprintf(stderr, "100%%s {}\n");
  barrier();
  printf("a line\nand no end");
  barrier();
}

/* As shmem_global_exit(0) does, with a put under way. */
CASE(quit_the_job) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 1) printf("rank 1 waits\n");
  if (rank == 1) wait_for(ct, 2);
  OK(PtlPut(md, 0, kBytes, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
  PMI_Abort(0, NULL);
}

CASE(print_and_crash) {
  printf("last words\n");
  raise(SIGKILL);
}

/* Rank 1 reads what has arrived in fresh memory, and then one byte that has not. */
CASE(read_past_the_message) {
  enum { kLength = 1000 };
  unsigned char* fresh = malloc(kLength + 1);
  open_ni(NULL);
  ptl_me_t me = entry(0, PTL_ME_OP_PUT);
  me.start = fresh;
  append(me, PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 0) put_and_wait(kLength, 0, 0);
  if (rank == 1) {
    next_event(PTL_EVENT_PUT);
    expect_pattern(fresh, 0, 0, kLength);
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): for valgrind to find
    if (fresh[kLength] == 1) puts("one");
  }
  free(fresh);
}
