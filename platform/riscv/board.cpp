#include "platform/riscv/board.h"

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "star/support/transactions.h"

#include "platform/riscv/sdk/star_board.h"

namespace star::riscv {
namespace {

constexpr Address kStackAlignment = 16;
constexpr std::size_t kLeastStack = 4096;

}  // namespace

Board::Board(const sc_core::sc_module_name& name, const Config& config, const ElfImage& image,
             const std::vector<std::string>& command, NicDevice& nic, Progress& progress)
    : sc_module(name),
      node_(nic.nic().place().node),
      image_(image),
      progress_(progress),
      task_memory_("task_memory", STAR_TASK_MEMORY, config.task_memory, /*writable=*/false),
      data_memory_("data_memory", STAR_DATA_MEMORY, config.data_memory, /*writable=*/true),
      console_("console", nic.nic().place().nodes, [this](int status) { core_.stop(status); }),
      core_("core", config, load(command, config), progress) {
  from_core_.register_b_transport(this, &Board::serve_core);
  from_core_.register_get_direct_mem_ptr(this, &Board::grant_core);
  from_nic_.register_b_transport(this, &Board::serve_dma);
  from_nic_.register_get_direct_mem_ptr(this, &Board::grant_dma);
  core_.instructions.bind(task_memory_.socket);
  core_.data.bind(from_core_);
  core_.timer_interrupt.bind(timer_.interrupt);
  core_.nic_interrupt.bind(nic.interrupt);
  nic.dma.bind(from_nic_);
  to_memory_.bind(data_memory_.socket);
  to_timer_.bind(timer_.socket);
  to_console_.bind(console_.socket);
  to_nic_.bind(nic.registers);
}

/// The arguments go at the top of data memory, and the stack below them.
Core::Reset Board::load(const std::vector<std::string>& command, const Config& config) {
  for (const auto& [address, bytes] : image_.segments()) {
    Memory& memory = task_memory_.holds(address, bytes.size()) ? task_memory_ : data_memory_;
    memory.load(address, bytes.data(), bytes.size());
  }
  Address top = STAR_DATA_MEMORY + config.data_memory;
  const auto push = [&](const void* bytes, std::size_t length) {
    if (!fits_within(kLeastStack + kStackAlignment, length, top - image_.data_end())) {
      throw std::invalid_argument(fmt::format(
          "{}: its data leaves no room for its arguments and a stack; raise riscv.data_memory",
          command.front()));
    }
    top = (top - length) / kStackAlignment * kStackAlignment;
    data_memory_.load(top, bytes, length);
    return top;
  };
  std::vector<Address> words(command.size() + 1);
  // Its folder is left out, so that the stack is in the same place wherever the file is.
  const std::string file = command.front().substr(command.front().rfind('/') + 1);
  for (std::size_t i = 0; i < command.size(); ++i) {
    const std::string& word = i == 0 ? file : command[i];
    words[i] = push(word.c_str(), word.size() + 1);
  }
  const Address argv = push(words.data(), words.size() * sizeof(Address));
  return {node_, image_.entry(), argv, {command.size(), argv}};
}

void Board::serve_core(tlm::tlm_generic_payload& access, sc_core::sc_time& delay) {
  const Address address = access.get_address();
  if (address >= STAR_DEVICES_END) return to_memory_->b_transport(access, delay);
  if (address < STAR_CONSOLE) return to_timer_->b_transport(access, delay);
  if (address < STAR_NIC) {
    to_console_->b_transport(access, delay);
  } else {
    // A read must see all that the NIC has done by then.
    if (access.is_read()) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    access.set_address(address - STAR_NIC);
    if (core_.timeline != nullptr && access.get_address() == nic_register::kDoorbell) {
      mark_doorbell(current_time() + delay.value());
    }
    to_nic_->b_transport(access, delay);
  }
  if (address == STAR_CONSOLE || address == STAR_NIC + nic_register::kDoorbell) {
    progress_.note_activity(current_time() + delay.value());
  }
}

void Board::mark_doorbell(Time at) {
  Command command;
  tlm::tlm_generic_payload peek;
  set_transfer(peek, tlm::TLM_READ_COMMAND, nic_register::kCommand, &command, sizeof(command));
  to_nic_->transport_dbg(peek);
  core_.timeline->take(node_, {CallMark::Kind::kBegin, at, "doorbell"});
  if (sends_at_once(command)) core_.timeline->take(node_, {CallMark::Kind::kPost, at});
  core_.timeline->take(node_, {CallMark::Kind::kEnd, at});
}

bool Board::grant_core(tlm::tlm_generic_payload& access, tlm::tlm_dmi& region) {
  return to_memory_->get_direct_mem_ptr(access, region);
}

void Board::serve_dma(tlm::tlm_generic_payload& access, sc_core::sc_time& delay) {
  const Address first = access.get_address();
  if (task_memory_.holds(first, 1) || STAR_TASK_MEMORY - first < access.get_data_length()) {
    ++(access.is_write() ? refused_writes_ : refused_reads_);
    return access.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  }
  to_memory_->b_transport(access, delay);
  if (!access.is_write() || !access.is_response_ok()) return;
  access.set_dmi_allowed(false);
  const Time lands = current_time() + delay.value();
  core_.note_write(lands);
  progress_.note_activity(lands);
}

/// Only for reading: a core that polls must hear of each write.
bool Board::grant_dma(tlm::tlm_generic_payload& access, tlm::tlm_dmi& region) {
  const bool granted = to_memory_->get_direct_mem_ptr(access, region);
  region.allow_read();
  return granted && access.is_read();
}

std::string Board::describe() const {
  const Core::Status status = core_.status();
  std::string text = status.doing;
  if (status.state == Core::Status::State::kExited) return text;
  for (std::size_t i = 0; i < status.pcs.size(); ++i) {
    text += (i == 0 ? ", at pc " : " or ") + image_.name_of(status.pcs[i]);
  }
  return text;
}

CoreResults Board::results() const {
  return {node_,
          core_.instructions_run(),
          core_.instructions_skipped(),
          core_.interrupts(),
          core_.time_asleep(),
          refused_writes_,
          refused_reads_};
}

}  // namespace star::riscv
