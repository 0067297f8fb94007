#include "platform/cosim/blocks.h"

#include <stdexcept>

#include "platform/cosim/link_bench.h"
#include "platform/cosim/secded_bench.h"
#include "platform/cosim/switch_bench.h"

namespace star {
namespace {

template <typename BlockBench, auto... kArguments>
std::unique_ptr<Bench> make_bench(std::uint64_t seed) {
  return std::make_unique<BlockBench>(seed, kArguments...);
}

}  // namespace

const std::array<CosimBlock, 4> kCosimBlocks = {{
    {"secded", 1'000'000, make_bench<SecdedBench>},
    {"switch", 1'000'000, make_bench<SwitchBench>},
    {"channel", 1'000'000, make_bench<LinkBench, LinkBlock::kChannel>},
    {"bundle", 200'000, make_bench<LinkBench, LinkBlock::kBundle>},
}};

const CosimBlock& cosim_block(const std::string& name) {
  for (const CosimBlock& block : kCosimBlocks) {
    if (block.name == name) return block;
  }
  throw std::invalid_argument("there is no block called " + name);
}

}  // namespace star
