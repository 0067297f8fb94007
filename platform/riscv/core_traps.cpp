// A core's traps, the CSRs that it answers itself, and how it ends.

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "platform/riscv/core.h"
#include "platform/riscv/sdk/star_board.h"

namespace star::riscv {
namespace {

constexpr std::uint64_t kStatusEnabled = 1 << 3;
constexpr std::uint64_t kStatusWasEnabled = 1 << 7;
constexpr std::uint64_t kStatusWasMachine = 3 << 11;
constexpr std::uint64_t kIsInterrupt = std::uint64_t{1} << 63;
constexpr std::uint64_t kTimerBit = 1 << STAR_TIMER_INTERRUPT;
constexpr std::uint64_t kNicBit = 1 << STAR_NIC_INTERRUPT;
constexpr unsigned kIllegalInstruction = 2;

enum OwnCsr : unsigned {
  kMip = 0x344,
  kMcycle = 0xb00,
  kMinstret = 0xb02,
  kCycle = 0xc00,
  kTime = 0xc01,
  kInstret = 0xc02,
  kMhartid = 0xf14,
};

std::string name_of_trap(std::uint64_t cause) {
  switch (cause) {
    case kIsInterrupt | STAR_TIMER_INTERRUPT:
      return "the timer's interrupt";
    case kIsInterrupt | STAR_NIC_INTERRUPT:
      return "the NIC's interrupt";
    case kIllegalInstruction:
      return "an illegal instruction";
    case 3:
      return "a breakpoint";
    case 4:
    case 6:
      return "a misaligned access";
    case 11:
      return "an ecall";
    default:
      return fmt::format("exception {}", cause);
  }
}

const char* name_of_interrupts(std::uint64_t enabled) {
  constexpr std::array kNames = {"with no interrupt enabled", "for the timer's interrupt",
                                 "for the NIC's interrupt",
                                 "for the NIC's or the timer's interrupt"};
  return kNames[((enabled & kTimerBit) != 0 ? 1 : 0) + ((enabled & kNicBit) != 0 ? 2 : 0)];
}

}  // namespace

std::uint64_t Core::pending() const {
  return (timer_interrupt.read() ? kTimerBit : 0) | (nic_interrupt.read() ? kNicBit : 0);
}

bool Core::interrupt_due() const {
  const std::uint64_t lines = pending();
  return lines != 0 && (engine_->read(Csr::kMstatus) & kStatusEnabled) != 0 &&
         (engine_->read(Csr::kMie) & lines) != 0;
}

Address Core::take_interrupt(Address pc) {
  ++interrupts_;
  const bool from_nic = (pending() & engine_->read(Csr::kMie) & kNicBit) != 0;
  return enter_handler(pc, kIsInterrupt | (from_nic ? STAR_NIC_INTERRUPT : STAR_TIMER_INTERRUPT));
}

Address Core::take_exception(Address pc, unsigned cause) {
  // The engine has no `time`.
  const bool only_reads = unfinished_ != nullptr && !unfinished_->csr_read->also_writes;
  if (only_reads && pc == unfinished_->last && finish_csr_read()) return pc + 4;
  unfinished_ = nullptr;
  return enter_handler(pc, cause);
}

Address Core::enter_handler(Address pc, std::uint64_t cause) {
  const std::uint64_t vector = engine_->read(Csr::kMtvec);
  const Address handler = vector & ~Address{3};
  if (handler == 0 || (handler == pc && cause < kIsInterrupt)) {
    end(Status::State::kFailed, "has no handler for " + name_of_trap(cause), {pc});
  }
  const std::uint64_t status = engine_->read(Csr::kMstatus);
  engine_->write(Csr::kMstatus, (status & ~(kStatusEnabled | kStatusWasEnabled)) |
                                    ((status & kStatusEnabled) != 0 ? kStatusWasEnabled : 0) |
                                    kStatusWasMachine);
  engine_->write(Csr::kMepc, pc);
  engine_->write(Csr::kMcause, cause);
  engine_->write(Csr::kMtval, 0);
  const bool vectored = vector % 4 == 1 && cause >= kIsInterrupt;
  return handler + (vectored ? 4 * (cause - kIsInterrupt) : 0);
}

/// The engine knows neither the lines nor simulated time, so what it has read is replaced. Says
/// whether it was.
bool Core::finish_csr_read() {
  if (unfinished_ == nullptr) return false;
  const CsrRead& read = *std::exchange(unfinished_, nullptr)->csr_read;
  std::uint64_t value = 0;
  switch (read.csr) {
    case kMip:
      sync();
      value = pending();
      break;
    case kMcycle:
    case kCycle:
      value = local_time() / config_.instruction_time;
      break;
    case kMinstret:
    case kInstret:
      value = executed + skipped_;
      break;
    case kTime:
      value = local_time() / kNanosecond;
      break;
    case kMhartid:
      value = reset_.hart;
      break;
    default:
      return false;
  }
  engine_->write(read.to, value);
  return true;
}

/// No instruction before it in its block can change mstatus.
void Core::check_return(const Block& returning) {
  const bool was_machine = (~engine_->read(Csr::kMstatus) & kStatusWasMachine) == 0;
  if (returning.ends_in_mret && was_machine) return;
  end(Status::State::kFailed, "would leave machine mode, the only one that it has",
      {returning.last});
}

void Core::bad_access(Access access, Address address) {
  if (access == Access::kFetch) {
    const auto from = blocks_.find(block);
    end(Status::State::kFailed,
        fmt::format("jumped to {:#x}, which is not in task memory", address),
        {from == blocks_.end() ? address : from->second->last});
  }
  const bool stores = access == Access::kStore;
  const bool in_code = address >= code_.get_start_address() && address <= code_.get_end_address();
  const bool in_devices = address >= STAR_DEVICES && address < STAR_DEVICES_END;
  const char* why = in_devices ? "which no device takes" : "where there is no memory";
  end(Status::State::kFailed,
      fmt::format("{} {:#x}, {}", stores ? "stored to" : "loaded from", address,
                  in_code ? "which is in task memory" : why),
      find_access(access, address));
}

/// The engine tells only the block, but its registers are those of the instruction.
std::vector<Address> Core::find_access(Access access, Address address) const {
  std::vector<Address> pcs;
  for (const MemoryUse& use : blocks_.at(block)->memory_uses) {
    if ((access == Access::kStore ? use.stores : use.loads) &&
        address - (engine_->read(use.base) + use.offset) < use.bytes) {
      pcs.push_back(use.pc);
    }
  }
  if (pcs.empty()) pcs.push_back(block);
  return pcs;
}

/// It may be within the engine, which it then never leaves.
void Core::end(Status::State state, std::string doing, std::vector<Address> pcs) {
  sync();
  end_ = {state, std::move(doing), std::move(pcs)};
  progress_.note_activity(time_);
  if (state == Status::State::kFailed) progress_.fail();
  while (true) wait();
}

Core::Status Core::status() const {
  if (end_) return *end_;
  const auto alive = [&](std::string doing) {
    return Status{Status::State::kAlive, std::move(doing), {paused_at_}};
  };
  switch (pause_) {
    case Pause::kWfi:
      return alive(fmt::format("waits in wfi {}", name_of_interrupts(engine_->read(Csr::kMie))));
    case Pause::kSpin:
      return alive("spins until its memory changes");
    case Pause::kStall:
      return alive("loops");
    default:
      return {};
  }
}

}  // namespace star::riscv
