// A workload of large puts that does nothing else, so that its CPU time is the simulator's.

#include <star_workload.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <stdexcept>

namespace {

using namespace star::workload;  // NOLINT(google-build-using-namespace)

/// Where each rank sends; to itself for nowhere.
std::vector<unsigned> targets(const std::string& pattern, unsigned ranks) {
  std::vector<unsigned> to(ranks);
  if (pattern == "incast") return to;
  std::iota(to.begin(), to.end(), 0);
  if (pattern == "one") {
    to.front() = ranks - 1;
  } else if (pattern == "random") {
    std::minstd_rand random(ranks);
    for (unsigned rank = 1; rank < ranks; ++rank) std::swap(to[rank], to[random() % rank]);
  } else {
    std::rotate(to.begin(), to.begin() + (pattern == "next" ? 1 : ranks / 2), to.end());
  }
  return to;
}

/// Each put is acknowledged before the next. The data is checked once, at the end.
Body prepare(Settings& settings) {
  settings.need_ranks(2);
  const std::string pattern =
      settings.choice("pattern", {"one", "next", "opposite", "random", "incast"});
  const std::uint64_t size = settings.size("size", 64 * 1024, 8, 1U << 30, 8);
  const std::uint64_t iterations = settings.integer("iterations", 1, 0, 1'000'000'000);
  return [=](Rank& rank) {
    const std::vector<unsigned> to = targets(pattern, rank.ranks());
    const bool sends = to[rank.id()] != rank.id();
    std::uint64_t senders = std::count(to.begin(), to.end(), rank.id());
    if (!sends) --senders;
    std::vector<std::uint64_t> out(size / 8);
    std::vector<std::uint64_t> in(out.size());
    std::iota(out.begin(), out.end(), 1);
    const Window window(rank, 0, in);
    Buffer buffer(rank, out, Buffer::Completion::kAcked);
    rank.meet();

    const star::Time start = rank.now();
    for (std::uint64_t n = 0; sends && n < iterations; ++n) {
      buffer.put(0, size, {to[rank.id()]});
      buffer.flush();
    }
    if (sends) rank.record_since("done_ns", start);
    if (senders * iterations == 0) return;
    window.accesses().wait(senders * iterations);
    if (in != out) throw std::runtime_error("the data is wrong");
  };
}

}  // namespace

STAR_WORKLOAD(prepare);
