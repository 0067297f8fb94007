#include "Vchannel_group.h"
#include "platform/cosim/link_ports.h"

namespace star {

std::unique_ptr<RtlBlock> make_channel_rtl(std::uint64_t seed) {
  auto block = make_link_rtl<Vchannel_group>(seed);
  block->ports.insert({STAR_PORT(report_wanted_o), STAR_PORT(report_o), STAR_PORT(heard_i),
                       STAR_PORT(carry_i), STAR_PORT(carried_o)});
  return block;
}

}  // namespace star
