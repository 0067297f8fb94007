#include "Vbundle_end.h"
#include "platform/cosim/link_ports.h"

namespace star {

std::unique_ptr<RtlBlock> make_bundle_rtl(std::uint64_t seed) {
  return make_link_rtl<Vbundle_end>(seed);
}

}  // namespace star
