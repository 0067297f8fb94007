#include "star/nic/host_link.h"

#include <cmath>

namespace star {

Time HostLink::duration(std::size_t length) const {
  return std::llround(static_cast<double>(length) * kSecond / config_.host_bandwidth);
}

Time HostLink::carry_command(std::size_t length) {
  return to_nic_.reserve(agenda_.now(), duration(length)) + config_.host_latency;
}

HostLink::Result HostLink::read(Address address, void* data, std::size_t length) {
  const HostMemory::Access access = memory_.read(address, data, length);
  // The request crosses the link too.
  return {access.ok, carry_command(length) + config_.host_latency + access.delay};
}

HostLink::Result HostLink::write(Address address, const void* data, std::size_t length) {
  const Time sent = to_host_.reserve(agenda_.now(), duration(length));
  const HostMemory::Access access =
      memory_.write(address, data, length, sent + config_.host_latency - agenda_.now());
  return {access.ok, to_host_.reserve(sent, access.delay)};
}

}  // namespace star
