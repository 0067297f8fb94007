#include "Vmessage_codec.h"
#include "platform/cosim/verilated_block.h"

namespace star {

std::unique_ptr<RtlBlock> make_secded_rtl(std::uint64_t seed) {
  auto block = std::make_unique<VerilatedBlock<Vmessage_codec>>(seed);
  block->ports = {STAR_PORT(package_i),      STAR_PORT(message_o),   STAR_PORT(message_i),
                  STAR_PORT(package_o),      STAR_PORT(syndromes_o), STAR_PORT(corrected_o),
                  STAR_PORT(uncorrectable_o)};
  return block;
}

}  // namespace star
