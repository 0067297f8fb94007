#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "star/channel/link_config.h"

namespace star {

/// Where one end of a physical channel sits.
struct LinkEnd {
  static constexpr PortId kUnconnected = ~PortId{0};

  PortId peer = kUnconnected;
  std::uint32_t bundle = 0;  ///< The end of a bundle that it is part of.
  std::uint8_t channel = 0;
  bool cut = false;       ///< Its fibers lead out of the model, and not to `peer`.
  std::uint8_t kind = 0;  ///< Which of the fabric's kinds of link it is part of.
};

inline constexpr unsigned kMaxLinkKinds = 256;

/// Says which ports make up each end of a bundle. The spares' ports come after all others.
class BundleMap {
 public:
  BundleMap(const LinkConfig& config, std::vector<LinkEnd> ends)
      : config_(config), ends_(std::move(ends)), members_(ends_.size()) {
    for (PortId port = 0; port < size(); ++port) {
      members_.at(ends_[port].bundle * config.physical_channels() + ends_[port].channel) = port;
    }
  }

  PortId size() const { return ends_.size(); }
  std::uint32_t bundles() const { return size() / config_.physical_channels(); }
  PortId first_spare() const { return bundles() * config_.channels(); }

  const LinkEnd& operator[](PortId port) const { return ends_[port]; }
  bool is_spare(PortId port) const { return ends_[port].channel >= config_.channels(); }
  bool is_control(PortId port) const { return config_.is_control(ends_[port].channel); }

  PortId member(std::uint32_t bundle, unsigned channel) const {
    return members_[bundle * config_.physical_channels() + channel];
  }
  PortId spare_of(PortId port) const {
    return member(ends_[port].bundle, config_.spare_of(ends_[port].channel));
  }

 private:
  const LinkConfig config_;
  const std::vector<LinkEnd> ends_;
  std::vector<PortId> members_;
};

/// Which channel is on each spare, on the sending or on the receiving side.
///
/// A spare's own port stands for a channel with nothing to send. It changes places with the channel
/// that takes the spare, so that each physical channel has exactly one user.
class SpareUse {
 public:
  explicit SpareUse(const BundleMap& map)
      : map_(map), spares_(map.size() - map.first_spare()), first_(map.first_spare()) {}

  /// The physical channel that a port is on; and so also the port that is on a physical channel.
  PortId swap(PortId port) const {
    const PortId spare = map_.spare_of(port);
    const Spare& use = spares_[spare - first_];
    if (!use.occupied) return port;
    if (port == use.owner) return spare;
    return port == spare ? use.owner : port;
  }

  /// Whether any channel of this port's group has ever been on the spare.
  bool claimed(PortId port) const { return spares_[map_.spare_of(port) - first_].owner != kNobody; }

  void place(PortId port, bool on_spare) {
    Spare& use = spares_[map_.spare_of(port) - first_];
    if (on_spare || use.owner == port) use = {port, on_spare};
  }

 private:
  static constexpr PortId kNobody = ~PortId{0};

  struct Spare {
    PortId owner = kNobody;
    bool occupied = false;
  };

  const BundleMap& map_;
  std::vector<Spare> spares_;
  PortId first_;
};

}  // namespace star
