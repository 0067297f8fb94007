#include <functional>

#include <gtest/gtest.h>
#include <tlm_utils/simple_initiator_socket.h>

#include "star/memory/memory_module.h"
#include "star/support/systemc_time.h"
#include "star/support/transactions.h"

#include "testbench/unit/memory_rig.h"

namespace star::memory {
namespace {

/// A user's module, whose threads call one socket.
struct Outside : sc_core::sc_module {
  Outside(const sc_core::sc_module_name& name, MemoryModule::Socket& target) : sc_module(name) {
    socket.bind(target);
  }

  tlm::tlm_response_status call(tlm::tlm_command command, NodeId node, std::uint32_t offset,
                                Bytes& data, AccessExtension* extension = nullptr) {
    tlm::tlm_generic_payload payload;
    set_transfer(payload, command, MemoryModule::address(node, offset), data.data(), data.size());
    payload.set_extension(extension);
    sc_core::sc_time delay;
    socket->b_transport(payload, delay);
    payload.clear_extension(extension);
    return payload.get_response_status();
  }

  tlm_utils::simple_initiator_socket<Outside> socket{"socket"};
};

/// Each thread must reach its end.
void run_threads(unsigned threads, const std::function<void()>& body) {
  for (unsigned n = threads; n != 0; --n) {
    sc_core::sc_spawn([&] {
      body();
      --threads;
    });
  }
  sc_core::sc_start();
  EXPECT_EQ(threads, 0U);
}

constexpr auto kRead = tlm::TLM_READ_COMMAND;
constexpr auto kWrite = tlm::TLM_WRITE_COMMAND;

TEST(MemorySockets, TheSameWriteGoesToAnotherMemoryAtEachPortal) {
  MemoryModule module("module", tree(), roles());
  Outside data_side("data_side", module.data_portals[0]);
  Outside task_side("task_side", module.task_portals[0]);
  const Storage& task_memory = module.system().task_memory(kMemory).storage();
  RandomStream random(1, "portals");
  Bytes data = random_bytes(random, 1001);
  Bytes program = random_bytes(random, 1001);
  run_threads(1, [&] {
    EXPECT_EQ(data_side.call(kWrite, kMemory, 3, data), tlm::TLM_OK_RESPONSE);
    EXPECT_TRUE(task_memory.pages().empty());
    EXPECT_EQ(task_side.call(kWrite, kMemory, 3, program), tlm::TLM_OK_RESPONSE);
    Bytes back(1001);
    EXPECT_EQ(data_side.call(kRead, kMemory, 3, back), tlm::TLM_OK_RESPONSE);
    EXPECT_EQ(back, data);
  });
  EXPECT_EQ(peek(task_memory, 3, 1001), program);
}

TEST(MemorySockets, APemGathersInTheTimeThatTheBlocksTake) {
  MemoryModule module("module", tree(), roles());
  Outside core("core", module.pems[0]);
  Bytes stored = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  tlm::tlm_generic_payload debug;
  set_transfer(debug, kWrite, MemoryModule::address(kMemory, 0), stored.data(), stored.size());
  AccessExtension strided;
  strided.access = {false, Pattern::kStrided, 0, 3, 2, 4};
  run_threads(1, [&] {
    EXPECT_EQ(core.socket->transport_dbg(debug), stored.size());
    sc_core::wait(to_systemc(kSecond));
    Bytes gathered(6);
    EXPECT_EQ(core.call(kRead, kMemory, 0, gathered, &strided), tlm::TLM_OK_RESPONSE);
    EXPECT_EQ(gathered, (Bytes{0, 1, 4, 5, 8, 9}));
    EXPECT_EQ(current_time() - kSecond, (1 + Rig().transfer(strided.access).took) * kClockPeriod);
    EXPECT_EQ(core.call(kRead, kMemory, 0, stored, &strided), tlm::TLM_BURST_ERROR_RESPONSE);
  });
}

TEST(MemorySockets, CallsWaitForRoomAndBadOnesGetErrors) {
  Config config = roles();
  config.window = 1;
  MemoryModule module("module", tree(), config);
  Outside data_side("data_side", module.data_portals[0]);
  Outside task_side("task_side", module.task_portals[0]);
  run_threads(3, [&] {
    Bytes data(64);
    Bytes nothing;
    EXPECT_EQ(data_side.call(kWrite, kMemory, 0, data), tlm::TLM_OK_RESPONSE);
    EXPECT_EQ(data_side.call(kWrite, kPem, 0, data), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(data_side.call(kRead, kMemory, ~0U, data), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(data_side.call(kRead, kMemory, 0, nothing), tlm::TLM_BURST_ERROR_RESPONSE);
    EXPECT_EQ(task_side.call(kWrite, kPem, ~0U, data), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(task_side.call(kRead, kPem, 0, data), tlm::TLM_COMMAND_ERROR_RESPONSE);
  });
}

}  // namespace
}  // namespace star::memory
