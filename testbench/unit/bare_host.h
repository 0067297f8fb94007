#pragma once

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "star/nic/nic_device.h"
#include "star/support/random.h"
#include "star/support/transactions.h"

namespace star {

/// A processor with plain memory that drives a NIC through its registers, as firmware would. It
/// works from a SystemC thread, or from outside the simulation.
struct BareHost : sc_core::sc_module {
  using Payload = tlm::tlm_generic_payload;

  static constexpr Address kReply = 0x100;
  static constexpr Address kCounter = 0x400;
  static constexpr std::size_t kLength = 20'000;
  static constexpr Address kSource = 0x1000;
  static constexpr Address kSink = kSource + kLength;

  explicit BareHost(const sc_core::sc_module_name& name) : sc_module(name) {
    memory_socket.register_b_transport(this, &BareHost::serve);
    memory_socket.register_get_direct_mem_ptr(this, &BareHost::grant);
    bus.register_nb_transport_bw(this, &BareHost::take_phase);
    RandomStream random(1, sc_module::name());
    std::generate_n(&memory[kSource], kLength, [&] { return random.bits(); });
  }

  void attach(NicDevice& nic) {
    bus.bind(nic.registers);
    nic.dma.bind(memory_socket);
  }

  static bool in_thread() { return sc_core::sc_get_status() == sc_core::SC_RUNNING; }

  void serve(Payload& payload, sc_core::sc_time& delay) {
    const Address address = payload.get_address();
    const std::size_t length = payload.get_data_length();
    const bool inside = fits_within(address, length, memory.size());
    if (inside && payload.is_write()) std::memcpy(&memory[address], payload.get_data_ptr(), length);
    if (inside && payload.is_read()) std::memcpy(payload.get_data_ptr(), &memory[address], length);
    accessed_at.push_back(sc_core::sc_time_stamp() + delay);
    delay += memory_time;
    if (memory_waits) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    payload.set_dmi_allowed(offers_dmi);
    payload.set_response_status(inside ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
  }

  bool grant(Payload& /*payload*/, tlm::tlm_dmi& region) {
    region.set_dmi_ptr(memory.data());
    region.set_end_address(memory.size() - 1);
    region.allow_read_write();
    return true;
  }

  tlm::tlm_sync_enum take_phase(Payload& /*payload*/, tlm::tlm_phase& phase,
                                sc_core::sc_time& delay) {
    if (phase == tlm::BEGIN_RESP) responded.notify(delay + sc_core::sc_time(2, sc_core::SC_NS));
    return tlm::TLM_ACCEPTED;
  }

  virtual tlm::tlm_response_status access(tlm::tlm_command command, Address address, void* data,
                                          std::size_t length) {
    Payload payload;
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

  /// From outside, it runs the simulation dry.
  void await(Address address, std::uint64_t value) {
    if (!in_thread()) sc_core::sc_start();
    while (in_thread() && load<std::uint64_t>(address) != value) wait(10'001, sc_core::SC_PS);
    EXPECT_EQ(load<std::uint64_t>(address), value);
  }

  /// Gives the reply's value.
  std::uint32_t ask(Opcode opcode, ptl_handle_any_t handle, Command command) {
    command.opcode = opcode;
    command.handle = handle;
    command.reply = kReply;
    memory[kReply] = 0;
    submit(command);
    await(kReply, 1);
    EXPECT_EQ(load<Reply>(kReply).status, PTL_OK);
    return load<Reply>(kReply).value;
  }

  /// Opens the sink to puts, and binds the source. Both count at kCounter.
  void set_up() {
    Command command;
    command.ni_init = {PTL_NI_NO_MATCHING | PTL_NI_LOGICAL, PTL_PID_ANY, 0, {}};
    ni = ask(Opcode::kNiInit, 0, command);
    command.array = {kCounter, 1};
    counter = ask(Opcode::kCtAlloc, ni, command);
    command.pt_alloc = {0, PTL_EQ_NONE, 0};
    ask(Opcode::kPtAlloc, ni, command);
    const unsigned options = PTL_LE_OP_PUT | PTL_LE_EVENT_CT_COMM;
    command.entry = {};
    command.entry.me = {pointer_to(kSink), kLength, counter, PTL_UID_ANY, options, {}, 0, 0, 0};
    ask(Opcode::kAppend, ni, command);
    command.md = {pointer_to(kSource), kLength, PTL_MD_EVENT_CT_ACK, PTL_EQ_NONE, counter};
    md = ask(Opcode::kMdBind, ni, command);
  }

  /// From the source to a peer's sink, with an acknowledgement.
  void put(NodeId peer, ptl_size_t length) {
    Command command;
    command.opcode = Opcode::kPut;
    command.handle = md;
    command.transfer.length = length;
    command.transfer.target = logical_id(peer);
    command.transfer.ack_req = PTL_CT_ACK_REQ;
    submit(command);
  }

  bool holds_source_of(const BareHost& peer, std::size_t length = kLength) const {
    return std::memcmp(&memory[kSink], &peer.memory[kSource], length) == 0;
  }

  tlm_utils::simple_initiator_socket<BareHost> bus{"bus"};
  tlm_utils::simple_target_socket<BareHost> memory_socket{"memory_socket"};
  sc_core::sc_event responded;  ///< For non-blocking calls on the bus.
  Bytes memory = Bytes(kSink + kLength);
  sc_core::sc_time memory_time;
  bool memory_waits = false;
  bool offers_dmi = false;
  std::vector<sc_core::sc_time> accessed_at;
  ptl_handle_ni_t ni = PTL_INVALID_HANDLE;
  ptl_handle_ct_t counter = PTL_CT_NONE;
  ptl_handle_md_t md = PTL_INVALID_HANDLE;
};

}  // namespace star
