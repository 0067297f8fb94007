#include "testbench/bench/bare_rtl.h"

#include <cstring>
#include <ctime>
#include <vector>

#include "platform/cosim/blocks.h"
#include "platform/cosim/rtl_registry.h"

namespace star {
namespace {

constexpr std::uint64_t kSeed = 1;

/// A stretch of stimulus, as the writes to a block's inputs that each clock needs.
class Tape {
 public:
  Tape(Bench& bench, RtlBlock& rtl) : bench_(bench), rtl_(rtl) {
    for (const Bus* bus : bench.inputs) {
      const RtlBlock::Port& port = rtl.ports.at(bus->name());
      std::memset(port.data, 0, port.bytes);
      std::memcpy(port.data, bus->data(), bus->bytes());
      inputs_.push_back({*bus, port.data});
    }
    if (!is_clocked(bench.inputs)) return;
    clock_ = static_cast<std::uint8_t*>(rtl.ports.at("clk_i").data);
    *clock_ = 0;
    rtl.evaluate();
  }

  /// Takes up to `most` clocks from the bench, and says how many.
  Cycle record(Cycle most) {
    values_.clear();
    writes_.clear();
    clock_ends_.clear();
    while (clock_ends_.size() < most && values_.size() < kMostBytes) {
      bench_.step();
      for (std::size_t i = 0; i < inputs_.size(); ++i) note(inputs_[i], *bench_.inputs[i]);
      clock_ends_.push_back(writes_.size());
    }
    return clock_ends_.size();
  }

  void play() const {
    const char* value = values_.data();
    std::size_t next = 0;
    for (const std::size_t end : clock_ends_) {
      for (; next != end; value += writes_[next++].bytes) {
        std::memcpy(writes_[next].port, value, writes_[next].bytes);
      }
      if (clock_ != nullptr) {
        *clock_ = 0;
        rtl_.evaluate();
        *clock_ = 1;
      }
      rtl_.evaluate();
    }
  }

 private:
  /// Enough that reading the time costs nothing, and little enough to stay in the cache.
  static constexpr std::size_t kMostBytes = std::size_t{128} * 1024;

  struct Input {
    Bus last;
    void* port;
  };
  struct Write {
    void* port;
    std::size_t bytes;
  };

  void note(Input& input, const Bus& bus) {
    if (input.last.same_value(bus)) return;
    std::memcpy(input.last.data(), bus.data(), bus.bytes());
    const auto* value = static_cast<const char*>(bus.data());
    values_.insert(values_.end(), value, value + bus.bytes());
    writes_.push_back({input.port, bus.bytes()});
  }

  Bench& bench_;
  RtlBlock& rtl_;
  std::uint8_t* clock_ = nullptr;
  std::vector<Input> inputs_;
  std::vector<char> values_;
  std::vector<Write> writes_;
  std::vector<std::size_t> clock_ends_;
};

}  // namespace

double bare_rtl_rate(const std::string& block, Cycle cycles) {
  const std::unique_ptr<RtlBlock> rtl = make_rtl(block, kSeed);
  const std::unique_ptr<Bench> bench = cosim_block(block).make_bench(kSeed);
  Tape tape(*bench, *rtl);
  std::clock_t ticks = 0;
  for (Cycle left = cycles; left != 0;) {
    left -= tape.record(left);
    const std::clock_t start = std::clock();
    tape.play();
    ticks += std::clock() - start;
  }
  return static_cast<double>(cycles) * CLOCKS_PER_SEC / static_cast<double>(ticks);
}

}  // namespace star
