#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <limits>
#include <stdexcept>
#include <thread>
#ifdef STARVP_METIS
#include <metis.h>
#endif

#include "platform/partition/transport.h"

namespace star {
namespace {

/// Spins at first, since most waits take microseconds. A long one, as for a rank that computes,
/// leaves the core to others and ends at most a sixteenth late.
template <typename Done>
void wait_until(Done&& done) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kSpin{2};
  constexpr Clock::duration kLongestNap = std::chrono::milliseconds(10);
  const Clock::time_point start = Clock::now();
  while (!done()) {
    const Clock::duration waited = Clock::now() - start;
    if (waited > kSpin) std::this_thread::sleep_for(std::min(waited / 16, kLongestNap));
  }
}

/// MPI itself ends all partitions if a call fails.
class MpiTransport : public Transport {
 public:
  MpiTransport() {
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &self_);
    MPI_Comm_size(MPI_COMM_WORLD, &count_);
    arrived_.resize(count_);
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;
  ~MpiTransport() override { MPI_Finalize(); }

  unsigned self() const override { return self_; }
  unsigned count() const override { return count_; }

  void exchange(std::vector<Parcel>& parcels) override {
    for (const Parcel& parcel : parcels) {
      if (parcel.bytes.size() > std::numeric_limits<int>::max()) {
        throw std::length_error("one partition has more than 2 GiB to tell another at once");
      }
    }
    requests_.clear();
    awaited_.clear();
    for (int step = 1; step < count_; ++step) {
      const int to = (self_ + step) % count_;
      const std::vector<char>& bytes = parcels[to].bytes;
      MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, to, 0, MPI_COMM_WORLD,
                &requests_.emplace_back());
      awaited_.push_back(to);
    }
    wait_until([this] {
      awaited_.erase(std::remove_if(awaited_.begin(), awaited_.end(),
                                    [this](int from) { return start_receiving(from); }),
                     awaited_.end());
      if (!awaited_.empty()) return false;
      int done = 0;
      MPI_Testall(static_cast<int>(requests_.size()), requests_.data(), &done, MPI_STATUSES_IGNORE);
      return done != 0;
    });
    for (int from = 0; from < count_; ++from) {
      if (from != self_) parcels[from].bytes.swap(arrived_[from]);
    }
  }

  std::vector<std::uint32_t> cut([[maybe_unused]] WeightedGraph graph) const override {
#ifdef STARVP_METIS
    auto vertices = static_cast<idx_t>(graph.weights.size());
    idx_t constraints = 1;
    idx_t parts = count_;
    idx_t cost = 0;
    std::array<idx_t, METIS_NOPTIONS> options{};
    METIS_SetDefaultOptions(options.data());
    options[METIS_OPTION_NCUTS] = 4;
    std::vector<idx_t> owners(vertices);
    const int status = METIS_PartGraphRecursive(&vertices, &constraints, graph.first_edges.data(),
                                                graph.neighbours.data(), graph.weights.data(),
                                                nullptr, graph.edge_weights.data(), &parts, nullptr,
                                                nullptr, options.data(), &cost, owners.data());
    if (status == METIS_OK) return {owners.begin(), owners.end()};
#endif
    return {};
  }

 private:
  bool start_receiving(int from) {
    int found = 0;
    MPI_Message message{};
    MPI_Status status{};
    MPI_Improbe(from, 0, MPI_COMM_WORLD, &found, &message, &status);
    if (found == 0) return false;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    arrived_[from].resize(size);
    MPI_Imrecv(arrived_[from].data(), size, MPI_BYTE, &message, &requests_.emplace_back());
    return true;
  }

  int self_ = 0;
  int count_ = 0;
  std::vector<std::vector<char>> arrived_;
  std::vector<MPI_Request> requests_;
  std::vector<int> awaited_;
};

}  // namespace

Transport* starvp_join_launch() { return new MpiTransport; }

}  // namespace star
