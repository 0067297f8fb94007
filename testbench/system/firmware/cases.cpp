// Firmware for firmware_test.cpp. Its argument names a case.

#include "../../../platform/examples/firmware/endpoint.h"

#define READ_CSR(name)                                 \
  [] {                                                 \
    std::uint64_t value = 0;                           \
    __asm__ volatile("csrr %0, " #name : "=r"(value)); \
    return value;                                      \
  }()

// The test finds the address of each such label in the ELF file.
#define AT(label, code) __asm__ volatile(#label ": " code "\nnop" ::: "memory")

namespace {

Endpoint endpoint;
volatile std::uint64_t flag;
volatile std::uint64_t ticks;
bool constructed;

struct Constructed {
  Constructed() noexcept { constructed = star_time_ns() != 0; }
} const kConstructed;

[[gnu::noinline]] bool flag_is_set() {
  volatile std::uint64_t copy = flag;
  return copy != 0;
}

void sleep_until(std::uint64_t ns) {
  star_set_alarm(ns);
  star_enable_interrupt(STAR_TIMER_INTERRUPT);
  star_await_interrupt();
}

/// Node 1 sleeps for a second and then sets node 0's flag.
template <typename Wait>
void late_put(Wait wait) {
  endpoint.open(const_cast<std::uint64_t*>(&flag), sizeof(flag));
  if (star_node() == 0) {
    wait();
    return star_printf("%lu\n", star_time_ns());
  }
  static const std::uint64_t kOne = 1;
  sleep_until(1'000'000'000);
  endpoint.put(0, &kOne, sizeof(kOne));
}

void counters() {
  const std::uint64_t before = READ_CSR(instret);
  __asm__ volatile(".rept 100\nnop\n.endr");
  const std::uint64_t run = READ_CSR(instret) - before;
  star_set_alarm(5000);
  while (READ_CSR(mip) == 0) {
  }
  const std::uint64_t time = READ_CSR(time);
  const std::uint64_t cycles = READ_CSR(cycle);
  star_printf("%lu %lu %lu\n", run, time, cycles);
}

/// The handler uses floating point too.
void preempted() {
  star_set_alarm(1000);
  star_enable_interrupt(STAR_TIMER_INTERRUPT);
  star_allow_handlers(1);
  double sum = 0;
  for (unsigned i = 1; i <= 100'000; ++i) {
    sum += i;
    if (ticks != 0 && i % 1000 == 0) star_set_alarm(star_time_ns() + 100);
  }
  star_printf("%lu %lu\n", static_cast<std::uint64_t>(sum), ticks);
}

void library() {
  std::array<char, 24> text{};
  volatile std::size_t length = 11;
  __builtin_memset(text.data(), '-', length + 2);
  __builtin_memcpy(text.data() + 1, "0123456789a", length);
  __builtin_memmove(text.data() + 2, text.data() + 1, length - 1);
  star_printf("%s %c %d %ld %x %zu%% %d %d %5d\n", text.data(), 'c', -7, INT64_MIN, 0xbeefU,
              __builtin_strlen(text.data()),
              __builtin_memcmp(text.data(), "-001235", length - 4) < 0, constructed, 1);
  star_printf("no end of line");
}

void atomics() {
  static std::array<std::uint32_t, 2> words = {5, 6};
  std::uint32_t expected = 6;
  const std::uint32_t before = __atomic_fetch_add(words.data(), 2, __ATOMIC_SEQ_CST);
  __atomic_compare_exchange_n(&words[1], &expected, 0x10009, false, __ATOMIC_SEQ_CST,
                              __ATOMIC_SEQ_CST);
  __asm__ volatile("sh %0, 5(%1)" ::"r"(0x0302), "r"(words.data()) : "memory");
  star_printf("%u %u %x\n", before, words[0], words[1]);
}

void send_code() {
  endpoint.open(nullptr, 0);
  endpoint.put(0, reinterpret_cast<void*>(flag_is_set), 4);
  while (endpoint.poll().ni_fail_type != PTL_NI_SEGV) {
  }
}

void flood() {
  endpoint.open(const_cast<std::uint64_t*>(&flag), sizeof(flag));
  static std::array<char, 4096> data;
  for (unsigned i = 0; star_node() == 0 && i < 12; ++i) endpoint.put(1, data.data(), data.size());
  for (unsigned i = 0; star_node() == 1 && i < 12; ++i) endpoint.poll();
}

struct Case {
  const char* name;
  void (*run)();
};

// clang-format off
constexpr std::array<Case, 25> kCases = {{
    {"sret", [] { AT(at_sret, "sret"); }},
    {"atomics", atomics},
    {"counters", counters},
    {"preempted", preempted},
    {"library", library},
    {"send_code", send_code},
    {"flood", flood},
    {"late_spin", [] { late_put([] { while (flag == 0) {} }); }},
    {"late_calls", [] { late_put([] { while (!flag_is_set()) {} }); }},
    {"finite_on_stack", [] { for (volatile int i = 0; i < 100'000; i = i + 1) flag_is_set(); }},
    {"wfi", [] { star::nic::enable_interrupt(); AT(at_wfi, "wfi"); }},
    {"spin", [] { while (flag == 0) {} }},
    {"count", [] { while (flag == 0) ticks = ticks + 1; }},
    {"tick", [] { while (flag == 0) sleep_until(star_time_ns() + 1000); }},
    {"status", [] { if (star_node() == 1) star_exit(3); sleep_until(1'000'000); }},
    {"illegal", [] { AT(at_illegal, ".word 0xffffffff"); }},
    {"ebreak", [] { AT(at_ebreak, "ebreak"); }},
    {"ecall", [] { AT(at_ecall, "ecall"); }},
    {"load", [] { __asm__("li a0, 0x100"); AT(at_load, "c.lw a1, 68(a0)"); }},
    {"store_code", [] { __asm__("li t0, 0x20000010"); AT(at_store_code, "sd zero, -16(t0)"); }},
    {"stack", [] { __asm__("li sp, 0x100"); AT(at_stack, "c.sdsp a0, 456(sp)"); }},
    {"device", [] { __asm__("li t0, 0x02011000"); AT(at_device, "sw zero, 0(t0)"); }},
    {"run_data", [] { __asm__("li t0, 0x40000000"); AT(at_run_data, "jr t0"); }},
    {"user", [] { __asm__("li t0, 0x1800\ncsrc mstatus, t0"); AT(at_user, "mret"); }},
    {"no_handler", [] { star::nic::enable_interrupt(); star_allow_handlers(1); endpoint.open(nullptr, 0); }},
}};
// clang-format on

}  // namespace

void star_on_timer() {
  star_set_alarm(UINT64_MAX);
  ticks = static_cast<std::uint64_t>(static_cast<double>(ticks) * 1.0000001 + 1.25);
}

int main(int argc, char** argv) {
  for (const Case& next : kCases) {
    const std::size_t length = __builtin_strlen(next.name) + 1;
    if (argc != 2 || __builtin_memcmp(next.name, argv[1], length) != 0) continue;
    next.run();
    return 0;
  }
  return 99;
}
