#include <starvp.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int mock_init(void);
long mock_nanoseconds(void);

int main(void) {
  const int rank = mock_init();
  const long start = mock_nanoseconds();
  starvp_compute(1e-6);
  const long taken = mock_nanoseconds() - start;
  sleep(3000);
  printf("rank %d: %ld ns, and ends at %ld s\n", rank, taken, time(NULL));
  return 0;
}
