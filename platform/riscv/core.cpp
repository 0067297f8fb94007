#include "platform/riscv/core.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "star/support/transactions.h"

#include "platform/riscv/sdk/star_board.h"

namespace star::riscv {
namespace {

constexpr unsigned kFirstArgument = 10;

/// Unicorn translates code on it.
constexpr std::size_t kStackBytes = 1 << 20;

/// Towards the stall limit, which is there to bound real time: what a CSR, a device or a `wfi`
/// costs the computer, in instructions.
constexpr std::uint64_t kCostOfCare = 200;

template <typename Socket>
tlm::tlm_dmi direct_memory(Socket& socket, tlm::tlm_command command, Address address) {
  tlm::tlm_generic_payload request;
  set_transfer(request, command, address, nullptr, 0);
  tlm::tlm_dmi region;
  if (socket->get_direct_mem_ptr(request, region)) return region;
  throw std::logic_error(fmt::format("{} gets no DMI at {:#x}", socket.name(), address));
}

std::size_t size_of(const tlm::tlm_dmi& region) {
  return region.get_end_address() - region.get_start_address() + 1;
}

}  // namespace

Core::Core(const sc_core::sc_module_name& name, const Config& config, const Reset& reset,
           Progress& progress)
    : sc_module(name),
      config_(config),
      reset_(reset),
      progress_(progress),
      lengths_(config.task_memory / 2),
      engine_(engine_maker()(*this)) {
  SC_THREAD(run);
  set_stack_size(kStackBytes);
}

void Core::start_of_simulation() {
  code_ = direct_memory(instructions, tlm::TLM_READ_COMMAND, reset_.pc);
  const tlm::tlm_dmi memory = direct_memory(data, tlm::TLM_WRITE_COMMAND, reset_.stack - 1);
  sc_assert(size_of(code_) <= config_.task_memory);
  code_start = code_.get_start_address();
  plain_lengths = lengths_.data();
  engine_->map_code(code_start, size_of(code_), code_.get_dmi_ptr());
  engine_->map_data(memory.get_start_address(), size_of(memory), memory.get_dmi_ptr());
  engine_->map_devices(STAR_DEVICES, STAR_DEVICES_END - STAR_DEVICES);
  engine_->write(kStackPointer, reset_.stack);
  engine_->write(kFirstArgument, reset_.arguments[0]);
  engine_->write(kFirstArgument + 1, reset_.arguments[1]);
}

void Core::run() {
  for (Address pc = reset_.pc;;) {
    limit = 0;
    spins_.restart(executed);
    const Engine::Stop stop = engine_->run(pc);
    progress_.note_work(kCostOfCare);
    switch (stop.kind) {
      case Engine::Stop::Kind::kAsked:
        pc = take_interrupt(stop.pc);
        break;
      case Engine::Stop::Kind::kException:
        pc = take_exception(stop.pc, stop.cause);
        break;
      case Engine::Stop::Kind::kAfterWfi:
        await_interrupt(stop.pc - 4);
        pc = stop.pc;
        break;
    }
  }
}

/// Each wait is before the check for interrupts, since a line may have risen meanwhile.
bool Core::enter_with_care(Address address, unsigned bytes) {
  finish_csr_read();
  const Block& next = decode(address, bytes);
  if (!spins_.looking()) written_at_ = kNever;
  if (const auto round = spins_.see(address, next, executed); round && !interrupt_due()) {
    skip_spin(address, *round);
  }
  if (local_time() >= horizon_) {
    horizon_ = horizon();
    if (time_ >= horizon_) sync();
  }
  if (time_ > kLatestTime) end(Status::State::kFailed, "has run for 100 days", {address});
  if (progress_.stalled()) {
    sync();
    const Time stopped = time_;
    if (progress_.stalled()) pause(Pause::kStall, address, progress_.on_activity());
    if (time_ != stopped) progress_.note_resumption();
  }
  // A line that the core has just cleared falls only once the others have run.
  if (interrupt_due()) sync();
  if (interrupt_due()) return false;

  const std::uint64_t allowed = (horizon_ - std::min(horizon_, time_)) / config_.instruction_time;
  limit = std::min(executed + allowed, spins_.due());
  if (next.is_system) {
    limit = 0;
    progress_.note_work(kCostOfCare);
    if (next.csr_read) unfinished_ = &next;
    if (next.ends_in_mret || next.ends_in_sret) check_return(next);
  }
  watches_stores = spins_.looking();
  executed += next.length;
  block = address;
  return true;
}

const Block& Core::decode(Address address, unsigned bytes) {
  std::unique_ptr<Block>& known = blocks_[address];
  if (known) return *known;
  const std::size_t offset = address - code_start;
  // The size of a block that ends in an illegal instruction may be anything.
  const std::size_t most = std::min<std::size_t>(kPageBytes, size_of(code_) - offset);
  known = std::make_unique<Block>(address, code_.get_dmi_ptr() + offset,
                                  bytes == 0 || bytes > most ? 2 : bytes);
  if (!known->is_system) plain_lengths[offset / 2] = known->length;
  return *known;
}

/// A block's instructions all take their time before the first of them.
Time Core::local_time() {
  const std::uint64_t more = executed - std::exchange(timed_, executed);
  progress_.note_work(more);
  return time_ += more * config_.instruction_time;
}

Time Core::horizon() const {
  const Time quantum = std::max<Time>(config_.quantum, 1);
  return std::max((current_time() / quantum + 1) * quantum, next_activity());
}

void Core::sync() {
  if (local_time() > current_time()) wait(lead_of(time_));
  horizon_ = horizon();
}

void Core::pause(Pause why, Address pc, const sc_core::sc_event_or_list& until) {
  pause_ = why;
  paused_at_ = pc;
  wait(until);
  pause_ = Pause::kNone;
  time_ = current_time();
  horizon_ = 0;
}

void Core::mark(CallMark::Kind kind, const char* name) const {
  if (timeline != nullptr) timeline->take(reset_.hart, {kind, time_, name});
}

void Core::await_interrupt(Address pc) {
  sync();
  const Time start = time_;
  mark(CallMark::Kind::kBegin, "wfi");
  while ((pending() & engine_->read(Csr::kMie)) == 0) {
    pause(Pause::kWfi, pc, timer_interrupt.posedge_event() | nic_interrupt.posedge_event());
  }
  mark(CallMark::Kind::kEnd);
  asleep_ += time_ - start;
}

/// The loop is taken to have gone round until the news came, and then to finish its round.
void Core::skip_spin(Address pc, std::uint64_t round) {
  sync();
  const Time start = time_;
  mark(CallMark::Kind::kBegin, "spin");
  while (written_at_ > current_time() && !interrupt_due()) {
    if (written_at_ != kNever) on_write_.notify(lead_of(written_at_));
    pause(Pause::kSpin, pc,
          on_write_ | timer_interrupt.posedge_event() | nic_interrupt.posedge_event());
  }
  const Time round_time = round * config_.instruction_time;
  const std::uint64_t rounds = (time_ - start + round_time - 1) / round_time;
  skipped_ += rounds * round;
  time_ = start + rounds * round_time;
  mark(CallMark::Kind::kEnd);
  written_at_ = kNever;
}

void Core::note_write(Time lands) {
  written_at_ = std::min(written_at_, lands);
  if (pause_ == Pause::kSpin) on_write_.notify(lead_of(lands));
}

std::uint64_t Core::read_device(Address address, unsigned bytes) {
  std::uint64_t value = 0;
  progress_.note_work(kCostOfCare);
  reach_device(Access::kLoad, address, bytes, value);
  return value;
}

void Core::write_device(Address address, unsigned bytes, std::uint64_t value) {
  reach_device(Access::kStore, address, bytes, value);
  time_ += config_.instruction_time;  // So that the next sync lets the device act.
  if (!exit_status_) return;
  end(*exit_status_ == 0 ? Status::State::kExited : Status::State::kFailed,
      *exit_status_ == 0 ? "has exited" : fmt::format("exited with status {}", *exit_status_),
      find_access(Access::kStore, address));
}

void Core::reach_device(Access access, Address address, unsigned bytes, std::uint64_t& value) {
  if (address % bytes != 0) bad_access(access, address);
  set_transfer(payload_, access == Access::kLoad ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND,
               address, &value, bytes);
  sc_core::sc_time delay = lead_of(local_time());
  data->b_transport(payload_, delay);
  if (!payload_.is_response_ok()) bad_access(access, address);
  time_ = current_time() + delay.value();
  limit = horizon_ = 0;  // The device may have made something due.
  spins_.restart(executed);
}

}  // namespace star::riscv
