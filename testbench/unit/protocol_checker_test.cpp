#include "testbench/unit/protocol_checker.h"

#include <functional>
#include <utility>

#include <gtest/gtest.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "star/support/transactions.h"

namespace star {
namespace {

using sc_core::sc_time;
using Payload = tlm::tlm_generic_payload;

/// Both ends of a checked connection, which do whatever a script says.
struct Ends : sc_core::sc_module {
  explicit Ends(const sc_core::sc_module_name& name) : sc_module(name) {
    checker.insert(initiator, target);
    initiator.register_nb_transport_bw(this, &Ends::answer_phase);
    target.register_nb_transport_fw(this, &Ends::answer_phase);
    target.register_b_transport(this, &Ends::serve);
    target.register_get_direct_mem_ptr(this, &Ends::grant);
    target.register_transport_dbg(this, &Ends::debug);
    for (Payload* payload : {&a, &b}) set_transfer(*payload, tlm::TLM_WRITE_COMMAND, 0, &word, 4);
  }

  // NOLINTBEGIN(*-function-const, *-to-static): a socket takes only plain member functions.
  tlm::tlm_sync_enum answer_phase(Payload& /*payload*/, tlm::tlm_phase& phase, sc_time& /*delay*/) {
    if (update != tlm::UNINITIALIZED_PHASE) phase = update;
    return answer;
  }

  void serve(Payload& payload, sc_time& delay) {
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
    if (meddle) meddle(delay);
  }

  bool grant(Payload& /*payload*/, tlm::tlm_dmi& granted) {
    granted.set_dmi_ptr(a.get_data_ptr());
    granted.set_end_address(3);
    return true;
  }

  unsigned debug(Payload& /*payload*/) { return sizeof(word); }
  // NOLINTEND(*-function-const, *-to-static)

  void block() {
    sc_time delay(5, sc_core::SC_NS);
    initiator->b_transport(a, delay);
  }

  void forward(Payload& payload, tlm::tlm_phase phase, sc_time delay = {}) {
    initiator->nb_transport_fw(payload, phase, delay);
  }

  void backward(Payload& payload, tlm::tlm_phase phase) {
    sc_time delay;
    if (phase == tlm::BEGIN_RESP) payload.set_response_status(tlm::TLM_OK_RESPONSE);
    target->nb_transport_bw(payload, phase, delay);
  }

  /// Leaves the payload waiting for its response.
  void request(Payload& payload) {
    forward(payload, tlm::BEGIN_REQ);
    backward(payload, tlm::END_REQ);
  }

  ProtocolChecker checker{"checker"};
  tlm_utils::simple_initiator_socket<Ends> initiator{"initiator"};
  tlm_utils::simple_target_socket<Ends> target{"target"};
  std::uint32_t word = 0;
  HeldPayload a;
  HeldPayload b;
  tlm::tlm_dmi region;
  tlm::tlm_sync_enum answer = tlm::TLM_ACCEPTED;
  tlm::tlm_phase update;
  std::function<void(sc_time&)> meddle;
};

using Script = void (*)(Ends&);

// clang-format off
const std::vector<std::pair<std::string, Script>> kScripts = {
  {"", [](Ends& e) { e.block(); }},
  {"", [](Ends& e) { e.request(e.a); e.request(e.b); e.backward(e.b, tlm::BEGIN_RESP);
                     e.forward(e.b, tlm::END_RESP); e.backward(e.a, tlm::BEGIN_RESP); }},
  {"", [](Ends& e) { e.initiator->get_direct_mem_ptr(e.a, e.region);
                     e.initiator->transport_dbg(e.a); }},
  {"no data", [](Ends& e) { e.a.set_data_length(0); e.block(); }},
  {"no streaming width", [](Ends& e) { e.a.set_streaming_width(0); e.block(); }},
  {"no byte enables", [](Ends& e) { e.a.set_byte_enable_ptr(e.a.get_data_ptr()); e.block(); }},
  {"stale response", [](Ends& e) { e.block(); e.block(); }},
  {"stale DMI hint", [](Ends& e) { e.a.set_dmi_allowed(true); e.block(); }},
  {"request changed", [](Ends& e) { e.meddle = [&](sc_time&) { ++e.word; }; e.block(); }},
  {"request changed", [](Ends& e) { e.request(e.a); e.a.set_read();
                                    e.backward(e.a, tlm::BEGIN_RESP); }},
  {"time ran backwards", [](Ends& e) { e.meddle = [](sc_time& delay) { delay /= 2; }; e.block(); }},
  {"time ran backwards", [](Ends& e) { e.forward(e.a, tlm::BEGIN_REQ, {1, sc_core::SC_NS});
                                       e.backward(e.a, tlm::END_REQ); }},
  {"no response", [](Ends& e) { e.answer = tlm::TLM_COMPLETED; e.forward(e.a, tlm::BEGIN_REQ); }},
  {"unmanaged payload", [](Ends& e) { e.a.set_mm(nullptr); e.request(e.a); }},
  {"payload already in flight", [](Ends& e) { e.request(e.a); e.block(); }},
  {"two requests at once", [](Ends& e) { e.forward(e.a, tlm::BEGIN_REQ); e.request(e.b); }},
  {"two responses at once", [](Ends& e) { e.request(e.a); e.request(e.b);
                                          e.backward(e.a, tlm::BEGIN_RESP);
                                          e.backward(e.b, tlm::BEGIN_RESP); }},
  {"phase out of order", [](Ends& e) { e.backward(e.a, tlm::END_REQ); }},
  {"phase out of order", [](Ends& e) { e.request(e.a); e.backward(e.a, tlm::END_REQ); }},
  {"phase out of order", [](Ends& e) { e.request(e.a); e.forward(e.a, tlm::END_RESP); }},
  {"phase from the wrong side", [](Ends& e) { e.forward(e.a, tlm::BEGIN_RESP); }},
  {"phase from the wrong side", [](Ends& e) { e.answer = tlm::TLM_UPDATED;
                                              e.forward(e.a, tlm::BEGIN_REQ); }},
  {"accepted, yet updated", [](Ends& e) { e.update = tlm::END_REQ;
                                          e.forward(e.a, tlm::BEGIN_REQ); }},
  {"blocking call outside a thread", [](Ends& e) {
     sc_core::sc_spawn_options method;
     method.spawn_method();
     sc_core::sc_spawn([&] { e.block(); }, nullptr, &method); }},
  {"DMI for no command", [](Ends& e) { e.a.set_command(tlm::TLM_IGNORE_COMMAND);
                                       e.initiator->get_direct_mem_ptr(e.a, e.region); }},
  {"stale DMI descriptor", [](Ends& e) { e.region.allow_read();
                                         e.initiator->get_direct_mem_ptr(e.a, e.region); }},
  {"DMI grant misses the address", [](Ends& e) { e.a.set_address(4);
                                                 e.initiator->get_direct_mem_ptr(e.a, e.region); }},
  {"debug access too long", [](Ends& e) { e.a.set_data_length(2);
                                          e.initiator->transport_dbg(e.a); }},
};
// clang-format on

TEST(ProtocolChecker, NamesEachBreachAndNoOther) {
  sc_core::sc_vector<Ends> ends("ends", kScripts.size());
  for (std::size_t i = 0; i < kScripts.size(); ++i) {
    sc_core::sc_spawn([&, i] { kScripts[i].second(ends[i]); });
  }
  sc_core::sc_start();
  for (std::size_t i = 0; i < kScripts.size(); ++i) {
    std::set<std::string> expected = {kScripts[i].first};
    expected.erase("");
    EXPECT_EQ(ends[i].checker.breaches, expected) << "script " << i;
  }
}

}  // namespace
}  // namespace star
