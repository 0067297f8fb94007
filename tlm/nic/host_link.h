#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "star/message/packet.h"
#include "star/nic/agenda.h"
#include "star/nic/command.h"
#include "star/nic/nic_config.h"

namespace star {

/// The memory that a NIC reaches by DMA.
class HostMemory {
 public:
  struct Access {
    bool ok = true;  ///< False for a bad address.
    Time delay = 0;  ///< Of the memory itself.
  };

  virtual ~HostMemory() = default;
  virtual Access read(Address address, void* data, std::size_t length) = 0;

  /// The data lands `ahead` from now, and the memory's own delay after that.
  virtual Access write(Address address, const void* data, std::size_t length, Time ahead) = 0;
};

/// The link between a NIC and its host: a latency, and a bandwidth each way that all units share.
///
/// Message data is copied when its transfer starts, with the time at which it lands. What tells the
/// host of it (an event, a count, a reply) is written when it lands, behind all data that went
/// before.
class HostLink {
 public:
  struct Result {
    bool ok;
    Time done;
  };

  HostLink(const NicConfig& config, Agenda& agenda, HostMemory& memory)
      : config_(config), agenda_(agenda), memory_(memory) {}

  /// When a command that the host writes now has reached the NIC.
  Time carry_command(std::size_t length);

  /// `done` is when the data has reached the NIC.
  Result read(Address address, void* data, std::size_t length);

  /// `done` is when the data has left the NIC.
  Result write(Address address, const void* data, std::size_t length);

  /// Values that are given together cross the link together, and are written in that order.
  template <typename... T>
  void notify(const std::pair<Address, T>&... values) {
    agenda_.at(
        to_host_.reserve(agenda_.now(), duration((sizeof(T) + ...))) + config_.host_latency,
        [this, values...] { (memory_.write(values.first, &values.second, sizeof(T), 0), ...); });
  }

 private:
  Time duration(std::size_t length) const;

  const NicConfig& config_;
  Agenda& agenda_;
  HostMemory& memory_;
  Server to_nic_;
  Server to_host_;
};

}  // namespace star
