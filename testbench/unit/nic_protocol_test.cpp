// Two NICs move data with a checker of the base protocol on each of their sockets.

#include <algorithm>
#include <cstring>
#include <deque>
#include <tuple>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "star/nic/nic_module.h"
#include "star/support/random.h"
#include "star/support/transactions.h"

#include "testbench/unit/protocol_checker.h"

namespace star {
namespace {

using sc_core::SC_NS;
using sc_core::sc_time;
using Payload = tlm::tlm_generic_payload;

constexpr Address kReply = 0x100;
constexpr Address kCounter = 0x400;
constexpr Address kSource = 0x1000;
constexpr std::size_t kLength = 20'000;
constexpr Address kSink = kSource + kLength;

enum class Memory { kAnnotates, kWaits, kOffersDmi };

/// A processor and its memory, which meet their NIC only through checkers.
struct CheckedHost : sc_core::sc_module {
  CheckedHost(const sc_core::sc_module_name& name, NodeId node, bool blocks, Memory kind)
      : sc_module(name), blocking(blocks), memory_kind(kind), nic("nic", {}, {node, 2, 16}) {
    registers.insert(bus, nic.registers);
    dma.insert(nic.dma, memory_socket);
    bus.register_nb_transport_bw(this, &CheckedHost::take_phase);
    memory_socket.register_b_transport(this, &CheckedHost::serve);
    memory_socket.register_get_direct_mem_ptr(this, &CheckedHost::grant);
    RandomStream random(node, "memory");
    std::generate_n(&memory[kSource], kLength, [&] { return random.bits(); });
  }

  void serve(Payload& payload, sc_time& delay) {
    std::uint8_t* bytes = &memory.at(payload.get_address());
    std::uint8_t* data = payload.get_data_ptr();
    std::memcpy(payload.is_read() ? data : bytes, payload.is_read() ? bytes : data,
                payload.get_data_length());
    delay += sc_time(7, SC_NS);
    if (memory_kind == Memory::kWaits) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    payload.set_dmi_allowed(memory_kind == Memory::kOffersDmi);
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }

  bool grant(Payload& /*payload*/, tlm::tlm_dmi& region) {
    region.set_dmi_ptr(memory.data());
    region.set_end_address(memory.size() - 1);
    region.allow_read_write();
    return true;
  }

  tlm::tlm_sync_enum take_phase(Payload& /*payload*/, tlm::tlm_phase& phase, sc_time& delay) {
    if (phase == tlm::BEGIN_RESP) responded.notify(delay + sc_time(2, SC_NS));
    return tlm::TLM_ACCEPTED;
  }

  tlm::tlm_response_status write(Address address, void* data, std::size_t length) {
    set_transfer(access, tlm::TLM_WRITE_COMMAND, address, data, length);
    sc_time delay(1, SC_NS);
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    if (blocking) {
      bus->b_transport(access, delay);
    } else if (bus->nb_transport_fw(access, phase, delay) != tlm::TLM_COMPLETED) {
      take_phase(access, phase, delay);
      wait(responded);
      phase = tlm::END_RESP;
      delay = sc_core::SC_ZERO_TIME;
      bus->nb_transport_fw(access, phase, delay);
    }
    wait(delay);
    return access.get_response_status();
  }

  std::uint32_t ask(Opcode opcode, ptl_handle_any_t handle, Command command) {
    command.opcode = opcode;
    command.handle = handle;
    command.reply = kReply;
    memory[kReply] = 0;
    EXPECT_EQ(write(nic_register::kCommand, &command, sizeof(command)), tlm::TLM_OK_RESPONSE);
    EXPECT_EQ(write(nic_register::kDoorbell, &command, 4), tlm::TLM_OK_RESPONSE);
    while (memory[kReply] == 0) wait(10, SC_NS);
    Reply reply;
    std::memcpy(&reply, &memory[kReply], sizeof(reply));
    EXPECT_EQ(reply.status, PTL_OK);
    return reply.value;
  }

  /// Puts its source into the peer's sink, and waits for the peer's put and its own ack.
  void exchange_with(NodeId peer) {
    Command command;
    EXPECT_EQ(write(nic_register::kNode, &command, 8), tlm::TLM_COMMAND_ERROR_RESPONSE);
    EXPECT_EQ(write(~Address{0}, &command, 8), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(bus->transport_dbg(access), 0U);
    command.ni_init = {PTL_NI_NO_MATCHING | PTL_NI_LOGICAL, PTL_PID_ANY, 0, {}};
    const ptl_handle_ni_t ni = ask(Opcode::kNiInit, 0, command);
    command.array = {kCounter, 1};
    const ptl_handle_ct_t ct = ask(Opcode::kCtAlloc, ni, command);
    command.pt_alloc = {0, PTL_EQ_NONE, 0};
    ask(Opcode::kPtAlloc, ni, command);
    const unsigned options = PTL_LE_OP_PUT | PTL_LE_EVENT_CT_COMM;
    command.entry = {};
    command.entry.me = {pointer_to(kSink), kLength, ct, PTL_UID_ANY, options, {}, 0, 0, 0};
    ask(Opcode::kAppend, ni, command);
    command.md = {pointer_to(kSource), kLength, PTL_MD_EVENT_CT_ACK, PTL_EQ_NONE, ct};
    const ptl_handle_md_t md = ask(Opcode::kMdBind, ni, command);
    memory_socket->invalidate_direct_mem_ptr(0, kSink);
    command.transfer = {};
    command.transfer.length = kLength;
    command.transfer.target = logical_id(peer);
    command.transfer.ack_req = PTL_CT_ACK_REQ;
    ask(Opcode::kPut, md, command);
    while (memory[kCounter] != 2) wait(10, SC_NS);
    finished = true;
  }

  const bool blocking;
  const Memory memory_kind;
  NicModule nic;
  ProtocolChecker registers{"registers"};
  ProtocolChecker dma{"dma"};
  ProtocolChecker sent{"sent"};
  ProtocolChecker received{"received"};
  tlm_utils::simple_initiator_socket<CheckedHost> bus{"bus"};
  tlm_utils::simple_target_socket<CheckedHost> memory_socket{"memory_socket"};
  Bytes memory = Bytes(kSink + kLength);
  HeldPayload access;
  sc_core::sc_event responded;
  bool finished = false;
};

/// Takes packets in each of the ways open to a target, and hands them on with blocking calls.
struct Relay : sc_core::sc_module {
  explicit Relay(const sc_core::sc_module_name& name) : sc_module(name) {
    in.register_nb_transport_fw(this, &Relay::take);
    sc_core::sc_spawn([this] { hand_on(); });
  }

  tlm::tlm_sync_enum take(Payload& payload, tlm::tlm_phase& phase, sc_time& delay) {
    if (phase == tlm::END_RESP) return tlm::TLM_COMPLETED;
    const std::uint8_t* data = payload.get_data_ptr();
    packets.emplace_back(payload.get_address(), Bytes(data, data + payload.get_data_length()));
    arrived.notify(delay);
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
    const unsigned way = taken++ % 4;
    if (way < 2) {
      delay += sc_time(1, SC_NS);
      phase = tlm::BEGIN_RESP;
      return way == 0 ? tlm::TLM_COMPLETED : tlm::TLM_UPDATED;
    }
    sc_core::sc_spawn([this, &payload, way, delay] {
      sc_core::wait(delay);
      if (way == 2) answer(payload, tlm::END_REQ);
      answer(payload, tlm::BEGIN_RESP);
    });
    return tlm::TLM_ACCEPTED;
  }

  void answer(Payload& payload, tlm::tlm_phase phase) {
    sc_time delay;
    sc_core::wait(1, SC_NS);
    in->nb_transport_bw(payload, phase, delay);
  }

  void hand_on() {
    for (Payload payload;; packets.pop_front()) {
      while (packets.empty()) wait(arrived);
      auto& [address, bytes] = packets.front();
      set_transfer(payload, tlm::TLM_WRITE_COMMAND, address, bytes.data(), bytes.size());
      sc_time delay(1, SC_NS);
      out->b_transport(payload, delay);
      EXPECT_TRUE(payload.is_response_ok());
    }
  }

  tlm_utils::simple_target_socket<Relay> in{"in"};
  tlm_utils::simple_initiator_socket<Relay> out{"out"};
  std::deque<std::pair<Address, Bytes>> packets;
  sc_core::sc_event arrived;
  unsigned taken = 0;
};

class NicProtocol : public testing::TestWithParam<Memory> {};

// Host a is driven, and gets its packets, with blocking calls; host b with non-blocking ones.
TEST_P(NicProtocol, HoldsOnEverySocket) {
  CheckedHost a("a", 0, true, GetParam());
  CheckedHost b("b", 1, false, GetParam());
  Relay relay("relay");
  a.sent.insert(a.nic.network.out, b.received.in);
  b.received.out.bind(b.nic.network.in);
  b.sent.insert(b.nic.network.out, relay.in);
  a.received.insert(relay.out, a.nic.network.in);
  sc_core::sc_spawn([&] { a.exchange_with(1); });
  sc_core::sc_spawn([&] { b.exchange_with(0); });
  sc_core::sc_start(200, sc_core::SC_US);

  for (const auto& [host, peer] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    EXPECT_TRUE(host->finished) << host->name();
    EXPECT_EQ(std::memcmp(&host->memory[kSink], &peer->memory[kSource], kLength), 0);
    for (const ProtocolChecker* checker :
         {&host->registers, &host->dma, &host->sent, &host->received}) {
      EXPECT_THAT(checker->breaches, testing::IsEmpty()) << checker->name();
      EXPECT_TRUE(checker->idle()) << checker->name();
      const bool blocks = checker == &host->dma || (host->blocking && checker != &host->sent);
      EXPECT_GT(blocks ? checker->blocking : checker->non_blocking, 0) << checker->name();
    }
    EXPECT_EQ(host->dma.dmi_grants, GetParam() == Memory::kOffersDmi ? 2 : 0);
  }
}

INSTANTIATE_TEST_SUITE_P(WithMemory, NicProtocol,
                         testing::Values(Memory::kAnnotates, Memory::kWaits, Memory::kOffersDmi));

}  // namespace
}  // namespace star
