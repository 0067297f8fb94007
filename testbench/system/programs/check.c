#include "check.h"

int rank;
int size;
ptl_handle_ni_t ni;
ptl_handle_eq_t eq;
ptl_handle_ct_t ct;
ptl_handle_ct_t md_ct;
ptl_handle_md_t md;
unsigned char local[kBytes];
unsigned char window[kBytes];

static struct {
  const char* name;
  void (*run)(void);
} cases[1024];
static int case_count;

void add_case(const char* name, void (*run)(void)) {
  cases[case_count].name = name;
  cases[case_count++].run = run;
}

void expect_equal(uint64_t actual, uint64_t expected, const char* what, const char* file,
                  int line) {
  if (actual == expected) return;
  fprintf(stderr, "%s:%d: rank %d: %s is %llu, not %llu\n", file, line, rank, what,
          (unsigned long long)actual, (unsigned long long)expected);
  exit(EXIT_FAILURE);
}

void open_ni(const ptl_ni_limits_t* limits) {
  ptl_pt_index_t pt = 0;
  OK(PtlNIInit(PTL_IFACE_DEFAULT, PTL_NI_MATCHING | PTL_NI_LOGICAL, PTL_PID_ANY, limits, NULL,
               &ni));
  OK(PtlEQAlloc(ni, 64, &eq));
  OK(PtlCTAlloc(ni, &ct));
  OK(PtlCTAlloc(ni, &md_ct));
  OK(PtlPTAlloc(ni, 0, eq, kPt, &pt));
  for (size_t i = 0; i < kBytes; ++i) local[i] = pattern(rank, i);
  md = bind_md(local, kBytes,
               PTL_MD_EVENT_SEND_DISABLE | PTL_MD_EVENT_CT_ACK | PTL_MD_EVENT_CT_REPLY);
}

ptl_handle_md_t bind_md(void* start, ptl_size_t length, unsigned options) {
  const ptl_md_t descriptor = {start, length, options, eq, md_ct};
  ptl_handle_md_t handle = PTL_INVALID_HANDLE;
  OK(PtlMDBind(ni, &descriptor, &handle));
  return handle;
}

ptl_me_t entry(ptl_match_bits_t bits, unsigned options) {
  return (ptl_me_t){
      window, kBytes, ct, PTL_UID_ANY, options | PTL_ME_EVENT_LINK_DISABLE, {.rank = PTL_RANK_ANY},
      bits,   0,      0};
}

ptl_handle_me_t append(ptl_me_t me, ptl_list_t list, uintptr_t tag) {
  ptl_handle_me_t handle = PTL_INVALID_HANDLE;
  OK(PtlMEAppend(ni, kPt, &me, list, (void*)tag, &handle)); /* NOLINT(performance-no-int-to-ptr) */
  return handle;
}

ptl_process_t to(int target) { return (ptl_process_t){.rank = target}; }

unsigned char pattern(int owner, size_t index) {
  return (unsigned char)(1 + (index * 7 + index / 251 + (size_t)owner * 31) % 255);
}

void expect_pattern(const unsigned char* bytes, int owner, size_t from, size_t count) {
  for (size_t i = 0; i < count; ++i) EXPECT(bytes[i], pattern(owner, from + i));
}

ptl_event_t put_and_wait(ptl_size_t length, ptl_match_bits_t bits, ptl_size_t offset) {
  OK(PtlPut(md, 0, length, PTL_ACK_REQ, to(1), kPt, bits, offset, NULL, bits + 100));
  return next_event(PTL_EVENT_ACK);
}

ptl_event_t next_event(ptl_event_kind_t type) {
  ptl_event_t event;
  OK(PtlEQWait(eq, &event));
  EXPECT(event.type, type);
  return event;
}

void expect_no_event(void) {
  ptl_event_t event;
  usleep(5);
  EXPECT(PtlEQGet(eq, &event), PTL_EQ_EMPTY);
}

void expect_count(ptl_handle_ct_t counter, ptl_size_t success, ptl_size_t failure) {
  ptl_ct_event_t value;
  usleep(5);
  OK(PtlCTGet(counter, &value));
  EXPECT(value.success, success);
  EXPECT(value.failure, failure);
}

void wait_for(ptl_handle_ct_t counter, ptl_size_t count) {
  ptl_ct_event_t value;
  OK(PtlCTWait(counter, count, &value));
  EXPECT(value.failure, 0);
}

void barrier(void) { OK(PMI_Barrier()); }

uint64_t now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

int main(int argc, char** argv) {
  int spawned = 0;
  if (argc == 2 && strcmp(argv[1], "helper") == 0) return now_ns() == 0;
  OK(PMI_Init(&spawned));
  OK(PMI_Get_rank(&rank));
  OK(PMI_Get_size(&size));
  OK(PtlInit());
  for (int i = 0; i < case_count; ++i) {
    if (argc < 2 || strcmp(argv[1], cases[i].name) != 0) continue;
    cases[i].run();
    barrier();
    PtlFini();
    return PMI_Finalize();
  }
  fprintf(stderr, "no such case\n");
  return EXIT_FAILURE;
}
