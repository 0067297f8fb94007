// The only code that uses Unicorn.

#include <unicorn/unicorn.h>

#include <array>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "platform/riscv/engine.h"

namespace star::riscv {
namespace {

constexpr unsigned kBreakpoint = 3;
constexpr unsigned kUserCall = 8;
constexpr unsigned kMachineCall = 11;

void check(uc_err error) {
  if (error != UC_ERR_OK) throw std::runtime_error(std::string("Unicorn: ") + uc_strerror(error));
}

int id_of(Csr csr) {
  constexpr std::array kIds = {UC_RISCV_REG_MSTATUS, UC_RISCV_REG_MIE,    UC_RISCV_REG_MTVEC,
                               UC_RISCV_REG_MEPC,    UC_RISCV_REG_MCAUSE, UC_RISCV_REG_MTVAL};
  return kIds[static_cast<std::size_t>(csr)];
}

struct Range {
  Address start = 0;
  std::size_t size = 0;

  bool holds(Address address, unsigned bytes) const {
    return fits_within(address - start, bytes, size);
  }
};

/// A copy of known length is one instruction.
void store(std::uint8_t* to, std::int64_t value, unsigned bytes) {
  if (bytes == 8) {
    std::memcpy(to, &value, 8);
  } else if (bytes == 4) {
    std::memcpy(to, &value, 4);
  } else {
    *to = value;
    if (bytes == 2) to[1] = value >> 8;
  }
}

class UnicornEngine : public Engine {
 public:
  explicit UnicornEngine(EngineClient& client) : client_(client) {
    uc_engine* opened = nullptr;
    check(uc_open(UC_ARCH_RISCV, UC_MODE_RISCV64, &opened));
    uc_.reset(opened);
    check(uc_ctl_exits_enable(uc()));  // There are none, so no address ends a run.
    hook(UC_HOOK_BLOCK, on_block);
    hook(UC_HOOK_MEM_INVALID, on_refused_access);
    hook(UC_HOOK_INTR, on_exception);
  }

  void map_code(Address start, std::size_t size, void* bytes) override {
    check(uc_mem_map_ptr(uc(), start, size, UC_PROT_READ | UC_PROT_EXEC, bytes));
  }

  /// Unicorn searches for translated code under every store that it makes, which takes most of its
  /// time. So it gets the memory as read-only, and on_refused_access() makes the stores.
  void map_data(Address start, std::size_t size, void* bytes) override {
    data_ = {start, size};
    data_bytes_ = static_cast<std::uint8_t*>(bytes);
    check(uc_mem_map_ptr(uc(), start, size, UC_PROT_READ | UC_PROT_WRITE, bytes));
    check(uc_mem_protect(uc(), start, size, UC_PROT_READ));
  }

  /// Unicorn would cut a store in two, and so ring a doorbell twice. With no function for stores it
  /// refuses them, and on_refused_access() gets each whole.
  void map_devices(Address start, std::size_t size) override {
    devices_ = {start, size};
    check(uc_mmio_map(uc(), start, size, on_device_read, this, nullptr, nullptr));
  }

  Stop run(Address pc) override {
    const uc_err error = uc_emu_start(uc(), pc, 0, 0, 0);
    if (stop_) return *std::exchange(stop_, std::nullopt);
    if (error == UC_ERR_INSN_INVALID) {
      return {Stop::Kind::kException, get(UC_RISCV_REG_PC), kBreakpoint};
    }
    check(error);
    return {Stop::Kind::kAfterWfi, get(UC_RISCV_REG_PC)};
  }

  std::uint64_t read(unsigned reg) const override { return get(UC_RISCV_REG_X0 + reg); }
  std::uint64_t read(Csr csr) const override { return get(id_of(csr)); }
  void write(unsigned reg, std::uint64_t value) override {
    if (reg != 0) uc_reg_write(uc(), UC_RISCV_REG_X0 + reg, &value);
  }
  void write(Csr csr, std::uint64_t value) override { uc_reg_write(uc(), id_of(csr), &value); }

 private:
  static void on_block(uc_engine* /*uc*/, Address address, unsigned bytes, UnicornEngine* self) {
    if (!self->client_.enter(address, bytes)) self->halt({Stop::Kind::kAsked, address});
  }

  static std::uint64_t on_device_read(uc_engine* /*uc*/, Address offset, unsigned bytes,
                                      void* engine) {
    auto* self = static_cast<UnicornEngine*>(engine);
    return self->client_.read_device(self->devices_.start + offset, bytes);
  }

  static bool on_refused_access(uc_engine* /*uc*/, uc_mem_type type, Address address, int bytes,
                                std::int64_t value, UnicornEngine* self) {
    if (type == UC_MEM_WRITE_PROT && self->data_.holds(address, bytes)) {
      std::uint8_t* const to = self->data_bytes_ + (address - self->data_.start);
      self->client_.store(to, bytes);
      store(to, value, bytes);
      return true;
    }
    if (type == UC_MEM_WRITE_PROT && self->devices_.holds(address, bytes)) {
      self->client_.write_device(address, bytes, value);
      return true;
    }
    const bool stores = type == UC_MEM_WRITE_PROT || type == UC_MEM_WRITE_UNMAPPED;
    const bool loads = type == UC_MEM_READ_PROT || type == UC_MEM_READ_UNMAPPED;
    self->client_.bad_access(stores  ? Access::kStore
                             : loads ? Access::kLoad
                                     : Access::kFetch,
                             address);
    return false;
  }

  /// Unicorn has added four to the PC, and takes every `ecall` for a user's.
  static void on_exception(uc_engine* /*uc*/, unsigned cause, UnicornEngine* self) {
    self->halt({Stop::Kind::kException, self->get(UC_RISCV_REG_PC) - 4,
                cause == kUserCall ? kMachineCall : cause});
  }

  template <typename Function>
  void hook(int type, Function* function) {
    uc_hook handle = 0;
    check(uc_hook_add(uc(), &handle, type, reinterpret_cast<void*>(function), this, 1, 0));
  }

  void halt(const Stop& stop) {
    stop_ = stop;
    uc_emu_stop(uc());
  }

  std::uint64_t get(unsigned id) const {
    std::uint64_t value = 0;
    uc_reg_read(uc(), id, &value);
    return value;
  }

  uc_engine* uc() const { return uc_.get(); }

  EngineClient& client_;
  std::unique_ptr<uc_engine, uc_err (*)(uc_engine*)> uc_{nullptr, uc_close};
  Range data_;
  std::uint8_t* data_bytes_ = nullptr;
  Range devices_;
  std::optional<Stop> stop_;
};

}  // namespace

extern "C" Engine* STAR_MAKE_ENGINE(EngineClient& client) { return new UnicornEngine(client); }

}  // namespace star::riscv
