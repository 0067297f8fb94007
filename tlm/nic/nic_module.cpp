#include "star/nic/nic_module.h"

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

NicModule::NicModule(const sc_core::sc_module_name& name, const NicConfig& config,
                     const NicPlace& place)
    : sc_module(name),
      nic_(config, place, *this,
           [this](Packet packet, PacketDone done) {
             send_packet(std::move(packet), std::move(done));
           }),
      pages_(place.processes) {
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
  sensitive << wake_ << alarm_;
  SC_METHOD(drive_interrupt);
  sensitive << interrupt_changed_;
}

void NicModule::drive_interrupt() {
  interrupt = std::any_of(pages_.begin(), pages_.end(), [](const Page& page) {
    return (page.interrupt_enable & page.interrupt_pending & 1) != 0;
  });
}

void NicModule::notified(unsigned process) {
  if (std::exchange(pages_[process].interrupt_pending, 1) == 0) interrupt_changed_.notify();
}

void NicModule::run() {
  while (true) {
    nic_.run_until(current_time());
    // The host may have waited while an event came and went.
    if (nic_.next_due() <= current_time()) continue;
    schedule();
    wait();
  }
}

/// Alarms lie far ahead and seldom change. SystemC keeps each notification that was cancelled until
/// its time, so they have an event of their own.
void NicModule::schedule() {
  const Time now = current_time();
  const Agenda& agenda = nic_.agenda();
  if (const Time due = agenda.next_alarm(); std::exchange(alarm_due_, due) != due) {
    notify_at(alarm_, std::max(due, now));
  }
  if (const Time due = agenda.next_item(); std::exchange(wake_due_, due) != due) {
    notify_at(wake_, std::max(due, now));
  }
}

void NicModule::send_packet(Packet packet, PacketDone done) {
  network.send(std::move(packet), [this, done = std::move(done)]() mutable {
    nic_.at(current_time(), std::move(done));
    schedule();
  });
}

void NicModule::b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& delay) {
  tlm::tlm_response_status status = check_plain_transfer(access);
  if (status != tlm::TLM_OK_RESPONSE) return access.set_response_status(status);
  const Address slot = access.get_address() / nic_register::kPage;
  if (access.is_write() && access.get_address() % nic_register::kPage == nic_register::kDoorbell &&
      access.get_data_length() <= sizeof(std::uint64_t) && slot < pages_.size()) {
    nic_.submit(current_time() + delay.value(), pages_[slot].window, slot);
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
  if (std::uint64_t node = nic_.place().node; copy(nic_register::kNode, node)) {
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

HostMemory::Access NicModule::read(unsigned process, Address address, void* data,
                                   std::size_t length) {
  return transfer(process, tlm::TLM_READ_COMMAND, address, data, length, 0);
}

HostMemory::Access NicModule::write(unsigned process, Address address, const void* data,
                                    std::size_t length, Time ahead) {
  // TLM has no const payloads, but forbids a target to change the data of a write.
  return transfer(process, tlm::TLM_WRITE_COMMAND, address, const_cast<void*>(data), length, ahead);
}

HostMemory::Access NicModule::transfer(unsigned process, tlm::tlm_command command, Address address,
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
  const Time start = current_time() + ahead;
  sc_core::sc_time delay = to_systemc(ahead);
  dma->b_transport(dma_payload_, delay);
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

void NicModule::invalidate_dmi(sc_dt::uint64 first, sc_dt::uint64 last) {
  for (Page& page : pages_) forget(page.direct, first, last);
}

}  // namespace star
