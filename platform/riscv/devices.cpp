#include "platform/riscv/devices.h"

#include <cstdio>
#include <cstring>
#include <utility>

#include "star/support/systemc_time.h"
#include "star/support/transactions.h"

#include "platform/riscv/sdk/star_board.h"

namespace star::riscv {
namespace {

constexpr std::size_t kLongestLine = 4096;

void copy(tlm::tlm_generic_payload& access, std::uint8_t* storage) {
  if (access.is_write()) std::memcpy(storage, access.get_data_ptr(), access.get_data_length());
  if (access.is_read()) std::memcpy(access.get_data_ptr(), storage, access.get_data_length());
  access.set_response_status(tlm::TLM_OK_RESPONSE);
}

/// Serves the access, if it is to all or a part of this register.
bool serve(tlm::tlm_generic_payload& access, Address address, std::uint64_t& value) {
  const Address offset = access.get_address() - address;
  if (!fits_within(offset, access.get_data_length(), sizeof(value))) return false;
  copy(access, reinterpret_cast<std::uint8_t*>(&value) + offset);
  return true;
}

}  // namespace

Memory::Memory(const sc_core::sc_module_name& name, Address start, std::size_t size, bool writable)
    : sc_module(name), start_(start), size_(size), writable_(writable), bytes_(size) {
  socket.register_b_transport(this, &Memory::b_transport);
  socket.register_transport_dbg(this, &Memory::transport_dbg);
  socket.register_get_direct_mem_ptr(this, &Memory::get_direct_mem_ptr);
}

void Memory::load(Address address, const void* bytes, std::size_t length) {
  sc_assert(holds(address, length));
  std::memcpy(bytes_.data() + (address - start_), bytes, length);
}

void Memory::b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& /*delay*/) {
  access.set_response_status(check_plain_transfer(access));
  if (!access.is_response_ok()) return;
  if (transport_dbg(access) == 0)
    return access.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  access.set_dmi_allowed(true);
}

unsigned Memory::transport_dbg(tlm::tlm_generic_payload& access) {
  if (!holds(access.get_address(), access.get_data_length())) return 0;
  if (access.is_write() && !writable_) return 0;
  copy(access, bytes_.data() + (access.get_address() - start_));
  return access.get_data_length();
}

bool Memory::get_direct_mem_ptr(tlm::tlm_generic_payload& access, tlm::tlm_dmi& region) {
  region.set_dmi_ptr(bytes_.data());
  region.set_start_address(start_);
  region.set_end_address(start_ + size_ - 1);
  region.set_granted_access(writable_ ? tlm::tlm_dmi::DMI_ACCESS_READ_WRITE
                                      : tlm::tlm_dmi::DMI_ACCESS_READ);
  return holds(access.get_address(), 1);
}

Timer::Timer(const sc_core::sc_module_name& name) : sc_module(name) {
  socket.register_b_transport(this, &Timer::b_transport);
  SC_METHOD(drive_interrupt);
  sensitive << due_;
}

void Timer::b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& delay) {
  std::uint64_t now = (current_time() + delay.value()) / kNanosecond;
  if (serve(access, STAR_TIMER_COMPARE, compare_)) {
    if (access.is_write()) due_.notify(sc_core::SC_ZERO_TIME);
  } else if (!access.is_read() || !serve(access, STAR_TIMER_NOW, now)) {
    access.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  }
}

void Timer::drive_interrupt() {
  const Time due = compare_ > kLatestTime / kNanosecond ? kNever : compare_ * kNanosecond;
  interrupt = due <= current_time();
  if (due > current_time()) notify_at(due_, due);
}

Console::Console(const sc_core::sc_module_name& name, unsigned nodes,
                 std::function<void(int)> on_exit)
    : sc_module(name), nodes_(nodes), on_exit_(std::move(on_exit)) {
  socket.register_b_transport(this, &Console::b_transport);
}

void Console::b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& delay) {
  std::uint64_t value = access.is_read() ? nodes_ : 0;
  const Address address = access.get_address();
  const bool known = access.is_read() ? serve(access, STAR_NODES, value)
                                      : (address == STAR_CONSOLE || address == STAR_EXIT) &&
                                            serve(access, address, value);
  if (!known) return access.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  if (address == STAR_EXIT) on_exit_(static_cast<int>(value));
  if (address != STAR_CONSOLE) return;
  line_ += static_cast<char>(value);
  if (line_.back() != '\n' && line_.size() < kLongestLine) return;
  wait(std::exchange(delay, sc_core::SC_ZERO_TIME));  // Lines come out in the order of their times.
  flush();
}

void Console::flush() {
  if (line_.empty()) return;
  if (!tag.empty() && line_.back() != '\n') line_ += '\n';
  std::fputs(tag.c_str(), stdout);
  std::fwrite(line_.data(), 1, line_.size(), stdout);
  std::fflush(stdout);
  line_.clear();
}

}  // namespace star::riscv
