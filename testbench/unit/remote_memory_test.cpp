#include "platform/host/remote_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <random>

#include <gtest/gtest.h>

namespace star {
namespace {

constexpr std::size_t kPage = 4096;
constexpr std::size_t kOpen = 3 * kPage;
constexpr std::size_t kReadable = kOpen + kPage;
constexpr std::size_t kMapped = kReadable + 2 * kPage;

// Three pages that can be written, one that can only be read, and then none.
TEST(RemoteMemory, SharingSystemCallsChangesNoResult) {
  auto* real = static_cast<std::uint8_t*>(
      mmap(nullptr, kMapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(real + kOpen, kPage, PROT_READ);
  mprotect(real + kReadable, kMapped - kReadable, PROT_NONE);
  std::vector<std::uint8_t> expected(kReadable);
  std::mt19937 random(7);  // NOLINT(cert-msc32-c, cert-msc51-cpp): it is to repeat
  RemoteMemory memory;
  memory.set_pid(getpid());
  std::array<std::size_t, 2> cursors{};

  for (int step = 0; step < 50'000; ++step) {
    if (step % 50 == 0) {
      memory.release();
      ASSERT_TRUE(std::equal(expected.begin(), expected.end(), real)) << step;
      for (std::size_t i = 0; i < kOpen; i += 61) real[i] = ++expected[i];
      memory.hold();
    }
    const bool writes = random() % 2 != 0;
    std::size_t& at = cursors[writes];
    if (at > kReadable || random() % 12 == 0) at = random() % kReadable / 256 * 256;
    std::vector<std::uint8_t> data(random() % 2 != 0 ? 256 : 1 + random() % 700, step);
    const std::size_t end = at + data.size();
    if (writes) {
      ASSERT_EQ(memory.write(address_of(real + at), data.data(), data.size()), end <= kOpen)
          << step;
      for (std::size_t i = at; i < std::min(end, kOpen); ++i) expected[i] = step;
    } else {
      ASSERT_EQ(memory.read(address_of(real + at), data.data(), data.size()), end <= kReadable);
      ASSERT_TRUE(end > kReadable || std::equal(data.begin(), data.end(), &expected[at])) << step;
    }
    at = end;
  }
  munmap(real, kMapped);
}

}  // namespace
}  // namespace star
