#pragma once

#include <cstdint>
#include <functional>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

#include "star/memory/memory_system.h"

namespace star::memory {

/// Makes a read or write strided or indexed. The transaction gives the address and the direction,
/// and its length must be the access's count times its element.
struct AccessExtension : tlm::tlm_extension<AccessExtension> {
  tlm::tlm_extension_base* clone() const override { return new AccessExtension(*this); }
  void copy_from(const tlm::tlm_extension_base& other) override {
    access = static_cast<const AccessExtension&>(other).access;
  }

  Access access;
};

/// A fabric of memory nodes, PEMs and gateways, for a user's own platform. Each transaction is one
/// transfer, and a blocking call waits until that has ended. Sockets may be left unbound.
class MemoryModule : public sc_core::sc_module {
 public:
  using Socket = tlm_utils::simple_target_socket_tagged_optional<MemoryModule>;

  /// In the order of Config::pems and Config::gateways.
  sc_core::sc_vector<Socket> pems{"pems"};
  sc_core::sc_vector<Socket> data_portals{"data_portals"};
  sc_core::sc_vector<Socket> task_portals{"task_portals"};

  /// Takes the fabric's first VCs. Throws std::invalid_argument for a bad setting or a cut link.
  MemoryModule(const sc_core::sc_module_name& name, FabricConfig fabric, const Config& config);

  static constexpr std::uint64_t address(NodeId node, std::uint32_t offset) {
    return std::uint64_t{node} << 32 | offset;
  }

  System& system() { return system_; }

 private:
  SC_HAS_PROCESS(MemoryModule);

  void transfer(int node, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  void load(int node, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned debug(int node, tlm::tlm_generic_payload& payload);
  void carry_out(const Client& client, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay,
                 const std::function<Status(Done)>& start);
  void run();

  Fabric fabric_;
  System system_;
  sc_core::sc_event wake_;
  sc_core::sc_event ended_;
};

}  // namespace star::memory
