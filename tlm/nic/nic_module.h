#pragma once

#include "star/fabric/packet_port.h"
#include "star/nic/nic_device.h"

namespace star {

/// One NIC for a user's own platform. It keeps to SystemC's time, and has sockets to a network.
class NicModule : private NicCarrier, public NicDevice {
 public:
  /// Uses VCs 0 and 1 of the data channels.
  PacketPort network{"network"};

  /// Throws std::invalid_argument for a bad setting.
  NicModule(const sc_core::sc_module_name& name, const NicConfig& config, const NicPlace& place);

 private:
  SC_HAS_PROCESS(NicModule);

  void run();
  void schedule() override;
  void send(NodeId from, Packet packet, PacketDone done) override;

  sc_core::sc_event wake_;
  sc_core::sc_event alarm_;
  Time wake_due_ = kNever;  ///< What each is set to.
  Time alarm_due_ = kNever;
};

}  // namespace star
