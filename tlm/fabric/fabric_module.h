#pragma once

#include <map>
#include <utility>

#include <systemc>

#include "star/fabric/fabric.h"
#include "star/fabric/packet_endpoint.h"
#include "star/fabric/packet_port.h"

namespace star {

/// A whole fabric as one SystemC process, which sleeps until its next event. While nothing else
/// in the simulation is due, it runs ahead of SystemC's time.
class FabricModule : public sc_core::sc_module {
 public:
  /// One for each of the first `socket_nodes` nodes. All must be bound.
  sc_core::sc_vector<PacketPort> ports{"ports"};

  /// One for each of FabricConfig::cuts. All must be bound. Each packet is one FiberSlot of its
  /// channel. It goes out a clock before it enters the fiber, and must come in before it has flown.
  sc_core::sc_vector<PacketPort> cuts{"cuts"};

  /// The sockets carry VCs 0 to `socket_vcs` - 1; the rest are free for other endpoints.
  /// Throws std::invalid_argument for a bad setting.
  FabricModule(const sc_core::sc_module_name& name, FabricConfig config, unsigned socket_nodes,
               unsigned socket_vcs);

  Fabric& fabric() { return fabric_; }
  const Fabric& fabric() const { return fabric_; }

 private:
  SC_HAS_PROCESS(FabricModule);

  void run();
  bool take_packet(NodeId node, Packet packet, PacketDone done);
  void give_packet(NodeId node, Packet packet);
  bool take_slot(unsigned cut, const Packet& packet);
  void give_slots(Cycle now);
  Cycle next_news();
  void catch_up();
  void schedule();

  Fabric fabric_;
  PacketEndpoint packets_;
  std::map<PortId, std::pair<unsigned, unsigned>> cut_and_channel_;
  sc_core::sc_event wake_;
};

/// An STR for a user's own platform: three bundles, with their channel cores at both ends.
class StrModule : public FabricModule {
 public:
  StrModule(const sc_core::sc_module_name& name, RoutingTable table, const LinkConfig& link = {},
            const RouterConfig& router = {});
};

/// A bundle for a user's own platform: channel cores at both ends, and the fibers between.
class BundleModule : public FabricModule {
 public:
  explicit BundleModule(const sc_core::sc_module_name& name, const LinkConfig& link = {},
                        const RouterConfig& flow = {});
};

}  // namespace star
