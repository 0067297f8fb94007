/* What the test programs share. Each holds named cases, and runs the one given as its argument. */
#ifndef CHECK_H
#define CHECK_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <pmi.h>
#include <portals4.h>

#define EXPECT(actual, expected) \
  expect_equal((uint64_t)(actual), (uint64_t)(expected), #actual, __FILE__, __LINE__)
#define OK(call) EXPECT(call, PTL_OK)

/* CMake finds the cases by this word at the start of a line. */
#define CASE(name)                                                                     \
  static void name(void);                                                              \
  __attribute__((constructor)) static void add_##name(void) { add_case(#name, name); } \
  static void name(void)

enum { kPt = 3, kBytes = 4096, kCallNs = 4 /* host.call_time */ };

extern int rank;
extern int size;

/* From open_ni(): portal kPt with `eq`, and `md` over `local` with `eq` and `md_ct`. */
extern ptl_handle_ni_t ni;
extern ptl_handle_eq_t eq;
extern ptl_handle_ct_t ct;
extern ptl_handle_ct_t md_ct;
extern ptl_handle_md_t md;
extern unsigned char local[kBytes];  /* Starts as pattern(rank, i). */
extern unsigned char window[kBytes]; /* Starts as zeros. */

void add_case(const char* name, void (*run)(void));
void expect_equal(uint64_t actual, uint64_t expected, const char* what, const char* file, int line);

/* A matching, logical NI; `limits` may be null. */
void open_ni(const ptl_ni_limits_t* limits);
ptl_handle_md_t bind_md(void* start, ptl_size_t length, unsigned options);

/* Over `window`, for any sender, with `ct` and no LINK event. */
ptl_me_t entry(ptl_match_bits_t bits, unsigned options);
ptl_handle_me_t append(ptl_me_t me, ptl_list_t list, uintptr_t tag);

ptl_process_t to(int target);
unsigned char pattern(int owner, size_t index);
void expect_pattern(const unsigned char* bytes, int owner, size_t from, size_t count);

/* Puts from `local` to rank 1, and gives the ACK. */
ptl_event_t put_and_wait(ptl_size_t length, ptl_match_bits_t bits, ptl_size_t offset);

ptl_event_t next_event(ptl_event_kind_t type);
void expect_no_event(void);
void expect_count(ptl_handle_ct_t counter, ptl_size_t success, ptl_size_t failure);
void wait_for(ptl_handle_ct_t counter, ptl_size_t count);
void barrier(void);
uint64_t now_ns(void);

#endif /* CHECK_H */
