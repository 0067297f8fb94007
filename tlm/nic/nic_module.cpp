#include "star/nic/nic_module.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "star/support/systemc_time.h"
#include "star/support/transactions.h"

namespace star {

NicModule::NicModule(const sc_core::sc_module_name& name, const NicConfig& config,
                     const NicPlace& place)
    : sc_module(name), nic_(config, place, *this, [this](Packet packet, PacketDone done) {
        send_packet(std::move(packet), std::move(done));
      }) {
  require_picosecond_resolution();
  registers.register_b_transport(this, &NicModule::b_transport);
  registers.register_transport_dbg(this, &NicModule::transport_dbg);
  dma.register_invalidate_direct_mem_ptr(this, &NicModule::invalidate_dmi);
  network.on_packet([this](Packet packet, PacketDone done) {
    if (packet.vc >= kNicVcs) return false;
    nic_.receive(current_time(), std::move(packet), std::move(done));
    schedule();
    return true;
  });
  SC_THREAD(run);  // Not a method, since the host's memory may wait inside b_transport().
}

void NicModule::run() {
  while (true) {
    nic_.run_until(current_time());
    schedule();
    wait(wake_);
  }
}

void NicModule::schedule() { notify_at(wake_, std::max(nic_.next_due(), current_time())); }

void NicModule::send_packet(Packet packet, PacketDone done) {
  network.send(std::move(packet), [this, done = std::move(done)]() mutable {
    nic_.at(current_time(), std::move(done));
    schedule();
  });
}

void NicModule::b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& delay) {
  tlm::tlm_response_status status = check_plain_transfer(access);
  if (status != tlm::TLM_OK_RESPONSE) return access.set_response_status(status);
  if (access.is_write() && access.get_address() == nic_register::kDoorbell &&
      access.get_data_length() <= sizeof(std::uint64_t)) {
    nic_.submit(current_time() + delay.value(), window_);
    schedule();
  } else {
    status = access_storage(access);
  }
  access.set_response_status(status);
}

unsigned NicModule::transport_dbg(tlm::tlm_generic_payload& access) {
  return access_storage(access) == tlm::TLM_OK_RESPONSE ? access.get_data_length() : 0;
}

tlm::tlm_response_status NicModule::access_storage(tlm::tlm_generic_payload& access) {
  const std::size_t length = access.get_data_length();
  const auto within = [&](Address base, auto& storage) -> unsigned char* {
    const Address offset = access.get_address() - base;
    if (!fits_within(offset, length, sizeof(storage))) return nullptr;
    return reinterpret_cast<unsigned char*>(&storage) + offset;
  };
  std::uint64_t node = nic_.place().node;
  unsigned char* bytes = within(nic_register::kCommand, window_);
  if (bytes == nullptr) {
    bytes = within(nic_register::kNode, node);
    if (bytes == nullptr) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    if (access.is_write()) return tlm::TLM_COMMAND_ERROR_RESPONSE;
  }
  if (access.is_write()) std::memcpy(bytes, access.get_data_ptr(), length);
  if (access.is_read()) std::memcpy(access.get_data_ptr(), bytes, length);
  return tlm::TLM_OK_RESPONSE;
}

HostMemory::Access NicModule::read(Address address, void* data, std::size_t length) {
  return transfer(tlm::TLM_READ_COMMAND, address, data, length, 0);
}

HostMemory::Access NicModule::write(Address address, const void* data, std::size_t length,
                                    Time ahead) {
  // TLM has no const payloads, but forbids a target to change the data of a write.
  return transfer(tlm::TLM_WRITE_COMMAND, address, const_cast<void*>(data), length, ahead);
}

HostMemory::Access NicModule::transfer(tlm::tlm_command command, Address address, void* data,
                                       std::size_t length, Time ahead) {
  if (length == 0) return {};
  const bool reads = command == tlm::TLM_READ_COMMAND;
  for (const tlm::tlm_dmi& region : direct_) {
    if (!(reads ? region.is_read_allowed() : region.is_write_allowed()) ||
        address < region.get_start_address() || address > region.get_end_address() ||
        length - 1 > region.get_end_address() - address) {
      continue;
    }
    unsigned char* memory = region.get_dmi_ptr() + (address - region.get_start_address());
    std::memcpy(reads ? data : memory, reads ? memory : data, length);
    return {true, (reads ? region.get_read_latency() : region.get_write_latency()).value()};
  }

  set_transfer(dma_payload_, command, address, data, length);
  const Time start = current_time() + ahead;
  sc_core::sc_time delay = to_systemc(ahead);
  dma->b_transport(dma_payload_, delay);
  const Access access{dma_payload_.is_response_ok(),
                      std::max<Time>(current_time() + delay.value(), start) - start};
  if (dma_payload_.is_dmi_allowed()) {
    dma_payload_.set_address(address);  // An interconnect may have changed it.
    tlm::tlm_dmi region;
    if (dma->get_direct_mem_ptr(dma_payload_, region)) {
      invalidate_dmi(region.get_start_address(), region.get_end_address());
      direct_.push_back(region);
    }
  }
  return access;
}

void NicModule::invalidate_dmi(sc_dt::uint64 first, sc_dt::uint64 last) {
  const auto overlaps = [&](const tlm::tlm_dmi& region) {
    return region.get_start_address() <= last && first <= region.get_end_address();
  };
  direct_.erase(std::remove_if(direct_.begin(), direct_.end(), overlaps), direct_.end());
}

}  // namespace star
