#include "star/nic/nic_device.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "star/support/systemc_time.h"
#include "star/support/transactions.h"

namespace star {
namespace {

void forget(std::vector<tlm::tlm_dmi>& regions, Address first, Address last) {
  const auto overlaps = [&](const tlm::tlm_dmi& region) {
    return region.get_start_address() <= last && first <= region.get_end_address();
  };
  regions.erase(std::remove_if(regions.begin(), regions.end(), overlaps), regions.end());
}

}  // namespace

NicDevice::NicDevice(const sc_core::sc_module_name& name, const NicConfig& config,
                     const NicPlace& place, NicCarrier& carrier)
    : sc_module(name),
      carrier_(carrier),
      nic_(config, place, carrier.agenda, *this,
           [&carrier, node = place.node](Packet packet, PacketDone done) {
             carrier.send(node, std::move(packet), std::move(done));
           }),
      pages_(place.processes) {
  require_picosecond_resolution();
  registers.register_b_transport(this, &NicDevice::b_transport);
  registers.register_transport_dbg(this, &NicDevice::transport_dbg);
  dma.register_invalidate_direct_mem_ptr(this, &NicDevice::invalidate_dmi);
  SC_METHOD(drive_interrupt);
  sensitive << interrupt_changed_;
}

void NicDevice::drive_interrupt() {
  interrupt = std::any_of(pages_.begin(), pages_.end(), [](const Page& page) {
    return (page.interrupt_enable & page.interrupt_pending & 1) != 0;
  });
}

void NicDevice::notify(sc_core::sc_event& event) {
  event.notify(lead_of(carrier_.agenda.now()));
  carrier_.reached_host = true;
}

void NicDevice::notified(unsigned process) {
  if (std::exchange(pages_[process].interrupt_pending, 1) == 0) {
    notify(interrupt_changed_);
  }
}

void NicDevice::ring(unsigned slot, sc_core::sc_time& delay) {
  const Command command = pages_[slot].window;
  CommandSlots& slots = nic_.command_slots(slot);
  // They may have been freed by the time of this access.
  if (slots.room() == 0) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
  while (slots.room() == 0) {
    slots.await_room([this] { notify(has_room_); });
    wait(has_room_);
  }
  nic_.submit(current_time() + delay.value(), command, slot);
  carrier_.schedule();
}

void NicDevice::b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& delay) {
  tlm::tlm_response_status status = check_plain_transfer(access);
  if (status != tlm::TLM_OK_RESPONSE) return access.set_response_status(status);
  const Address slot = access.get_address() / nic_register::kPage;
  if (access.is_write() && access.get_address() % nic_register::kPage == nic_register::kDoorbell &&
      access.get_data_length() <= sizeof(std::uint64_t) && slot < pages_.size()) {
    ring(slot, delay);
  } else {
    status = access_storage(access);
  }
  access.set_response_status(status);
}

unsigned NicDevice::transport_dbg(tlm::tlm_generic_payload& access) {
  return access_storage(access) == tlm::TLM_OK_RESPONSE ? access.get_data_length() : 0;
}

tlm::tlm_response_status NicDevice::access_storage(tlm::tlm_generic_payload& access) {
  const Address slot = access.get_address() / nic_register::kPage;
  if (slot >= pages_.size()) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
  Page& page = pages_[slot];
  const std::size_t length = access.get_data_length();
  const auto copy = [&](Address base, auto& storage) {
    const Address offset = access.get_address() % nic_register::kPage - base;
    if (!fits_within(offset, length, sizeof(storage))) return false;
    unsigned char* bytes = reinterpret_cast<unsigned char*>(&storage) + offset;
    if (access.is_write()) std::memcpy(bytes, access.get_data_ptr(), length);
    if (access.is_read()) std::memcpy(access.get_data_ptr(), bytes, length);
    return true;
  };
  if (copy(nic_register::kCommand, page.window)) return tlm::TLM_OK_RESPONSE;
  std::uint64_t node = nic_.place().node;
  std::uint64_t room = nic_.command_slots(slot).room();
  if (copy(nic_register::kNode, node) || copy(nic_register::kCommandRoom, room)) {
    return access.is_write() ? tlm::TLM_COMMAND_ERROR_RESPONSE : tlm::TLM_OK_RESPONSE;
  }
  std::uint64_t pending = access.is_write() ? 0 : page.interrupt_pending;
  if (!copy(nic_register::kInterruptEnable, page.interrupt_enable) &&
      !copy(nic_register::kInterruptPending, pending)) {
    return tlm::TLM_ADDRESS_ERROR_RESPONSE;
  }
  if (access.is_write()) page.interrupt_pending &= ~pending;
  interrupt_changed_.notify(sc_core::SC_ZERO_TIME);
  return tlm::TLM_OK_RESPONSE;
}

HostMemory::Access NicDevice::read(unsigned process, Address address, void* data,
                                   std::size_t length) {
  return transfer(process, tlm::TLM_READ_COMMAND, address, data, length, 0);
}

HostMemory::Access NicDevice::write(unsigned process, Address address, const void* data,
                                    std::size_t length, Time ahead) {
  // TLM has no const payloads, but forbids a target to change the data of a write.
  return transfer(process, tlm::TLM_WRITE_COMMAND, address, const_cast<void*>(data), length, ahead);
}

HostMemory::Access NicDevice::transfer(unsigned process, tlm::tlm_command command, Address address,
                                       void* data, std::size_t length, Time ahead) {
  if (length == 0) return {};
  const bool reads = command == tlm::TLM_READ_COMMAND;
  std::vector<tlm::tlm_dmi>& direct = pages_[process].direct;
  for (const tlm::tlm_dmi& region : direct) {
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
  ProcessExtension owner;
  owner.slot = process;
  if (process != 0) dma_payload_.set_extension(&owner);
  const Time start = std::max(current_time(), carrier_.agenda.now()) + ahead;
  sc_core::sc_time delay = lead_of(start);
  dma->b_transport(dma_payload_, delay);
  carrier_.reached_host = true;
  const Access access{dma_payload_.is_response_ok(),
                      std::max<Time>(current_time() + delay.value(), start) - start};
  if (dma_payload_.is_dmi_allowed()) {
    dma_payload_.set_address(address);  // An interconnect may have changed it.
    tlm::tlm_dmi region;
    if (dma->get_direct_mem_ptr(dma_payload_, region)) {
      forget(direct, region.get_start_address(), region.get_end_address());
      direct.push_back(region);
    }
  }
  dma_payload_.clear_extension<ProcessExtension>();
  return access;
}

void NicDevice::invalidate_dmi(sc_dt::uint64 first, sc_dt::uint64 last) {
  for (Page& page : pages_) forget(page.direct, first, last);
}

}  // namespace star
