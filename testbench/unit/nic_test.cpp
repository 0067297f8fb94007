#include <cstring>
#include <numeric>

#include <gtest/gtest.h>

#include "star/nic/nic_module.h"
#include "star/support/random.h"
#include "star/support/systemc_time.h"
#include "star/support/transactions.h"

namespace star {
namespace {

TEST(Wire, RefusesAnyChangedBitOfHeaderOrDataAndAWrongDestination) {
  const Frame sent{Frame::Kind::kData, 7,     kResponseVc,    15, 1234, 99,
                   MessageHeader{},    false, Bytes(32, 0x5a)};
  Bytes bytes = pack_frame(sent, 3);
  ASSERT_EQ(bytes.size(), 112U);
  const Frame seen = unpack_frame(bytes, 3).value();
  EXPECT_EQ(std::tie(seen.source, seen.vc, seen.lane, seen.sequence, seen.order, seen.data),
            std::tie(sent.source, sent.vc, sent.lane, sent.sequence, sent.order, sent.data));
  EXPECT_FALSE(unpack_frame(bytes, 2));
  for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
    bytes[bit / 8] ^= 1U << (bit % 8);
    EXPECT_FALSE(unpack_frame(bytes, 3)) << bit;
    bytes[bit / 8] ^= 1U << (bit % 8);
  }
  bytes.resize(96);
  EXPECT_FALSE(unpack_frame(bytes, 3));
}

/// A host with plain memory that drives a NIC through its registers, as firmware would.
struct BareHost : sc_core::sc_module {
  static constexpr Address kReply = 0x100;
  static constexpr Address kCounter = 0x200;
  static constexpr Address kBuffer = 0x1000;

  BareHost(const sc_core::sc_module_name& name, NodeId node)
      : sc_module(name), nic("nic", {}, {node, 2, 16}) {
    bus.bind(nic.registers);
    nic.dma.bind(memory_socket);
    memory_socket.register_b_transport(this, &BareHost::b_transport);
    memory_socket.register_get_direct_mem_ptr(this, &BareHost::get_direct_mem_ptr);
  }

  bool get_direct_mem_ptr(tlm::tlm_generic_payload& /*access*/, tlm::tlm_dmi& region) {
    region.set_dmi_ptr(memory.data());
    region.set_end_address(memory.size() - 1);
    region.allow_read_write();
    return true;
  }

  void b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& /*delay*/) {
    const Address address = access.get_address();
    const std::size_t length = access.get_data_length();
    const bool inside = fits_within(address, length, memory.size());
    if (inside && access.is_write()) std::memcpy(&memory[address], access.get_data_ptr(), length);
    if (inside && access.is_read()) std::memcpy(access.get_data_ptr(), &memory[address], length);
    ++transports;
    access.set_dmi_allowed(offers_dmi);
    access.set_response_status(inside ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
  }

  tlm::tlm_response_status access(tlm::tlm_command command, Address address, void* data,
                                  std::size_t length) {
    tlm::tlm_generic_payload payload;
    set_transfer(payload, command, address, data, length);
    sc_core::sc_time delay;
    bus->b_transport(payload, delay);
    return payload.get_response_status();
  }

  void submit(Command command) {
    auto* words = reinterpret_cast<std::uint32_t*>(&command);
    for (Address i = 0; i < sizeof(command) / 4; ++i) {
      access(tlm::TLM_WRITE_COMMAND, nic_register::kCommand + 4 * i, &words[i], 4);
    }
    EXPECT_EQ(access(tlm::TLM_WRITE_COMMAND, nic_register::kDoorbell, words, 4),
              tlm::TLM_OK_RESPONSE);
  }

  template <typename T>
  T load(Address address) const {
    T value;
    std::memcpy(&value, &memory[address], sizeof(T));
    return value;
  }

  /// Runs the simulation dry, and gives the reply's value.
  std::uint32_t ask(Opcode opcode, ptl_handle_any_t handle, Command command) {
    command.opcode = opcode;
    command.handle = handle;
    command.reply = kReply;
    memory[kReply] = 0;
    submit(command);
    sc_core::sc_start();
    EXPECT_EQ(load<Reply>(kReply).done, 1U);
    EXPECT_EQ(load<Reply>(kReply).status, PTL_OK);
    return load<Reply>(kReply).value;
  }

  /// Opens the buffer to puts, counted at kCounter, and gives an MD over it.
  ptl_handle_md_t set_up() {
    Command command;
    command.ni_init = {PTL_NI_NO_MATCHING | PTL_NI_LOGICAL, PTL_PID_ANY, 0, {}};
    ni = ask(Opcode::kNiInit, 0, command);
    command.array = {kCounter, 1};
    counter = ask(Opcode::kCtAlloc, ni, command);
    command.pt_alloc = {0, PTL_EQ_NONE, 0};
    ask(Opcode::kPtAlloc, ni, command);
    void* start = pointer_to(kBuffer);
    command.entry = {
        {start, 8192, counter, PTL_UID_ANY, PTL_LE_OP_PUT | PTL_LE_EVENT_CT_COMM, {}, 0, 0, 0},
        nullptr,
        0,
        PTL_PRIORITY_LIST};
    ask(Opcode::kAppend, ni, command);
    command.md = {start, 8192, 0, PTL_EQ_NONE, PTL_CT_NONE};
    return ask(Opcode::kMdBind, ni, command);
  }

  NicModule nic;
  tlm_utils::simple_initiator_socket<BareHost> bus{"bus"};
  tlm_utils::simple_target_socket<BareHost> memory_socket{"memory_socket"};
  Bytes memory = Bytes(0x4000);
  bool offers_dmi = false;
  int transports = 0;
  ptl_handle_ni_t ni = PTL_INVALID_HANDLE;
  ptl_handle_ct_t counter = PTL_CT_NONE;
};

class NicDevice : public testing::Test {
 protected:
  NicDevice() {
    a.nic.network.connect(b.nic.network);
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
  }

  BareHost a{"a", 0};
  BareHost b{"b", 1};
};

TEST_F(NicDevice, PutsThroughItsRegistersAndDmaSocket) {
  const ptl_handle_md_t md = a.set_up();
  b.set_up();
  std::iota(a.memory.begin() + BareHost::kBuffer, a.memory.end(), 1);
  Command put;
  put.transfer.length = 5000;
  put.transfer.target = logical_id(1);
  a.ask(Opcode::kPut, md, put);
  EXPECT_EQ(b.load<ptl_ct_event_t>(BareHost::kCounter).success, 1U);
  EXPECT_EQ(std::memcmp(&a.memory[BareHost::kBuffer], &b.memory[BareHost::kBuffer], 5000), 0);
  EXPECT_EQ(b.memory[BareHost::kBuffer + 5000], 0);
}

TEST_F(NicDevice, UsesDmiUntilItIsWithdrawn) {
  a.offers_dmi = true;
  a.set_up();
  EXPECT_EQ(a.transports, 1);
  a.memory_socket->invalidate_direct_mem_ptr(0x3fff, 0x5000);
  a.ask(Opcode::kGetId, a.ni, {});
  EXPECT_EQ(a.transports, 2);
}

TEST_F(NicDevice, RaisesItsInterruptWhileNewsIsPendingAndEnabled) {
  const auto write = [&](Address offset, std::uint64_t word) {
    a.access(tlm::TLM_WRITE_COMMAND, offset, &word, sizeof(word));
    sc_core::sc_start();
    return a.nic.interrupt.read();
  };
  a.set_up();
  EXPECT_FALSE(a.nic.interrupt.read());
  EXPECT_TRUE(write(nic_register::kInterruptEnable, 1));
  EXPECT_TRUE(write(nic_register::kInterruptPending, 0));
  EXPECT_FALSE(write(nic_register::kInterruptPending, 1));
  a.ask(Opcode::kGetId, a.ni, {});
  EXPECT_TRUE(a.nic.interrupt.read());
}

TEST_F(NicDevice, AnswersBadRegisterAccessesWithErrors) {
  std::uint64_t word = 0;
  EXPECT_EQ(b.access(tlm::TLM_READ_COMMAND, nic_register::kNode, &word, 8), tlm::TLM_OK_RESPONSE);
  EXPECT_EQ(word, 1U);
  EXPECT_EQ(b.access(tlm::TLM_WRITE_COMMAND, nic_register::kNode, &word, 8),
            tlm::TLM_COMMAND_ERROR_RESPONSE);
  EXPECT_EQ(
      b.access(tlm::TLM_WRITE_COMMAND, nic_register::kCommand + sizeof(Command) - 4, &word, 8),
      tlm::TLM_ADDRESS_ERROR_RESPONSE);
  tlm::tlm_generic_payload debug;
  set_transfer(debug, tlm::TLM_READ_COMMAND, nic_register::kNode, &word, 8);
  EXPECT_EQ(a.bus->transport_dbg(debug), 8U);
  EXPECT_EQ(word, 0U);
}

TEST_F(NicDevice, SurvivesRandomCommands) {
  RandomStream random(1, "commands");
  a.offers_dmi = true;
  b.set_up();
  for (int round = 0; round < 100; ++round) {
    const ptl_handle_md_t md = a.set_up();
    const std::vector<std::uint32_t> likely = {
        0, 0, 0,   0,    0,         0,  0,           0,           1,  1,
        2, 6, 100, a.ni, a.counter, md, PTL_EQ_NONE, PTL_CT_NONE, ~0U};
    for (int i = 0; i < 300; ++i) {
      Command command;
      auto* words = reinterpret_cast<std::uint32_t*>(&command);
      for (std::size_t w = 0; w < sizeof(command) / 4; ++w) {
        words[w] = random.chance(0.02) ? random.bits() : likely[random.below(likely.size())];
      }
      command.opcode = Opcode{2 + random.below(29)};
      command.handle = std::array{a.ni, a.ni, a.counter, md}[random.below(4)];
      if (random.chance(0.8)) command.trigger = PTL_CT_NONE;
      a.submit(command);
    }
    sc_core::sc_start();
    EXPECT_EQ(a.ask(Opcode::kNiFini, a.ni, {}), 0U);
  }
}

}  // namespace
}  // namespace star
