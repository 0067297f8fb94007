/* For the benchmark: a sieve and a CRC, with loads, stores, branches and calls. It gives the number
 * of primes below 2^18 as a check. */

#include <star_firmware.h>

enum { kSize = 1 << 18, kPrimes = 23000, kRounds = 20 };

static unsigned char composite[kSize];

static unsigned sieve(void) {
  unsigned primes = 0;
  for (unsigned i = 2; i < kSize; ++i) {
    if (composite[i]) continue;
    ++primes;
    for (unsigned multiple = 2 * i; multiple < kSize; multiple += i) composite[multiple] = 1;
  }
  return primes;
}

__attribute__((noinline)) static uint32_t add_to_crc(uint32_t crc, unsigned char byte) {
  crc ^= byte;
  for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
  return crc;
}

int main(void) {
  uint32_t crc = 0;
  for (int round = 0; round < kRounds; ++round) {
    if (sieve() != kPrimes) return 1;
    for (unsigned i = 0; i < kSize; ++i) crc = add_to_crc(crc, composite[i]);
  }
  star_printf("%x\n", crc);
  return 0;
}
