// As Open MPI's libopen-pal: a thread that waits with a long real timeout, and readings of the
// clock whose number changes from run to run.

#include <poll.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

static void* wait_for_an_hour(void* unused) {
  poll(NULL, 0, 3600 * 1000);
  return unused;
}

void keep_house(void) {
  pthread_t thread;
  struct timespec now;
  pthread_create(&thread, NULL, wait_for_an_hour, NULL);
  for (int i = 0; i < 1 + getpid() % 100; ++i) clock_gettime(CLOCK_MONOTONIC, &now);
}
