// Two NICs move data with a checker of the base protocol on each of their sockets.

#include <deque>
#include <tuple>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "star/nic/nic_module.h"
#include "star/support/transactions.h"

#include "testbench/unit/bare_host.h"
#include "testbench/unit/protocol_checker.h"

namespace star {
namespace {

using sc_core::SC_NS;
using sc_core::sc_time;
using Payload = tlm::tlm_generic_payload;

enum class Memory { kAnnotates, kWaits, kOffersDmi };

/// A processor and its memory, which meet their NIC only through checkers.
struct CheckedHost : BareHost {
  CheckedHost(const sc_core::sc_module_name& name, NodeId node, bool blocks, Memory kind)
      : BareHost(name), blocking(blocks), nic("nic", {}, {node, 2, 16}) {
    memory_time = sc_time(7, SC_NS);
    memory_waits = kind == Memory::kWaits;
    offers_dmi = kind == Memory::kOffersDmi;
    registers.insert(bus, nic.registers);
    dma.insert(nic.dma, memory_socket);
  }

  tlm::tlm_response_status access(tlm::tlm_command command, Address address, void* data,
                                  std::size_t length) override {
    set_transfer(held, command, address, data, length);
    sc_time delay(1, SC_NS);
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    if (blocking) {
      bus->b_transport(held, delay);
    } else if (bus->nb_transport_fw(held, phase, delay) != tlm::TLM_COMPLETED) {
      take_phase(held, phase, delay);
      wait(responded);
      phase = tlm::END_RESP;
      delay = sc_core::SC_ZERO_TIME;
      bus->nb_transport_fw(held, phase, delay);
    }
    wait(delay);
    return held.get_response_status();
  }

  /// Puts its source into the peer's sink, and waits for the peer's put and its own ack.
  void exchange_with(NodeId peer) {
    std::uint64_t word = 0;
    EXPECT_EQ(access(tlm::TLM_WRITE_COMMAND, nic_register::kNode, &word, 8),
              tlm::TLM_COMMAND_ERROR_RESPONSE);
    EXPECT_EQ(access(tlm::TLM_WRITE_COMMAND, ~Address{0}, &word, 8),
              tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(bus->transport_dbg(held), 0U);
    set_up();
    memory_socket->invalidate_direct_mem_ptr(0, kSink);
    wait(5, sc_core::SC_US);  // The peer's bus may be slower.
    put(peer, kLength);
    await(kCounter, 2);
    finished = true;
  }

  const bool blocking;
  NicModule nic;
  ProtocolChecker registers{"registers"};
  ProtocolChecker dma{"dma"};
  ProtocolChecker sent{"sent"};
  ProtocolChecker received{"received"};
  HeldPayload held;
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
    EXPECT_TRUE(host->holds_source_of(*peer));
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
