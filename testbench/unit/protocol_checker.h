#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include <systemc>
#include <tlm>

namespace star {

/// A payload with the memory manager and the reference that non-blocking transport demands.
struct HeldPayload : tlm::tlm_generic_payload, tlm::tlm_mm_interface {
  HeldPayload() {
    set_mm(this);
    acquire();
  }

  void free(tlm::tlm_generic_payload* /*self*/) override {
    SC_REPORT_ERROR("HeldPayload", "released more often than acquired");
  }
};

/// Sits between an initiator and a target, passes every call on unchanged, and notes each breach of
/// the TLM-2.0 base protocol. It knows no extended phases.
class ProtocolChecker : public sc_core::sc_module,
                        private tlm::tlm_fw_transport_if<>,
                        private tlm::tlm_bw_transport_if<> {
 public:
  tlm::tlm_target_socket<> in{"in"};
  tlm::tlm_initiator_socket<> out{"out"};

  std::set<std::string> breaches;
  int blocking = 0;      ///< Transactions that have ended.
  int non_blocking = 0;  ///< Likewise.
  int dmi_grants = 0;

  explicit ProtocolChecker(const sc_core::sc_module_name& name) : sc_module(name) {
    in.bind(*this);
    out.bind(*this);
  }

  template <typename Initiator, typename Target>
  void insert(Initiator& initiator, Target& target) {
    initiator.bind(in);
    out.bind(target);
  }

  bool idle() const { return open_.empty(); }

 private:
  using Payload = tlm::tlm_generic_payload;
  using Delay = sc_core::sc_time;

  /// What only the initiator may set.
  using Request = std::tuple<tlm::tlm_command, const unsigned char*, unsigned, unsigned,
                             unsigned char*, unsigned, std::vector<unsigned char>>;

  static Request request_of(const Payload& payload) {
    const unsigned char* data = payload.get_data_ptr();
    const unsigned written = payload.is_write() && data != nullptr ? payload.get_data_length() : 0;
    return {payload.get_command(),
            data,
            payload.get_data_length(),
            payload.get_streaming_width(),
            payload.get_byte_enable_ptr(),
            payload.get_byte_enable_length(),
            std::vector(data, data + written)};
  }

  struct Transaction {
    Request request;
    tlm::tlm_phase phase;  ///< Uninitialized in a blocking call.
    Delay time;            ///< Of its last step, annotation included.
  };

  bool require(bool holds, const char* breach) {
    if (!holds) breaches.insert(breach);
    return holds;
  }

  bool any_in(tlm::tlm_phase phase) const {
    return std::any_of(open_.begin(), open_.end(),
                       [&](const auto& open) { return open.second.phase == phase; });
  }

  void begin(const Payload& payload, tlm::tlm_phase phase, const Delay& delay) {
    require(open_.count(&payload) == 0, "payload already in flight");
    require(payload.get_data_ptr() != nullptr && payload.get_data_length() != 0, "no data");
    require(payload.get_streaming_width() != 0, "no streaming width");
    require(payload.get_byte_enable_ptr() == nullptr || payload.get_byte_enable_length() != 0,
            "no byte enables");
    require(payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE, "stale response");
    require(!payload.is_dmi_allowed(), "stale DMI hint");
    open_[&payload] = {request_of(payload), phase, sc_core::sc_time_stamp() + delay};
  }

  void advance(Transaction& transaction, const Delay& delay) {
    require(sc_core::sc_time_stamp() + delay >= transaction.time, "time ran backwards");
    transaction.time = sc_core::sc_time_stamp() + delay;
  }

  void check_response(const Payload& payload, const Transaction& transaction) {
    require(payload.get_response_status() != tlm::TLM_INCOMPLETE_RESPONSE, "no response");
    require(request_of(payload) == transaction.request, "request changed");
  }

  /// A phase, whether it came as a call or as the answer to one.
  void step(const Payload& payload, tlm::tlm_phase phase, const Delay& delay, bool from_initiator) {
    const bool initiators = phase == tlm::BEGIN_REQ || phase == tlm::END_RESP;
    if (!require(initiators == from_initiator, "phase from the wrong side")) return;
    if (phase == tlm::BEGIN_REQ) {
      require(payload.has_mm() && payload.get_ref_count() > 0, "unmanaged payload");
      require(!any_in(tlm::BEGIN_REQ), "two requests at once");
      return begin(payload, phase, delay);
    }
    const auto found = open_.find(&payload);
    if (!require(found != open_.end(), "phase out of order")) return;
    Transaction& transaction = found->second;
    const tlm::tlm_phase last = transaction.phase;
    require((phase == tlm::END_REQ && last == tlm::BEGIN_REQ) ||
                (phase == tlm::BEGIN_RESP && (last == tlm::BEGIN_REQ || last == tlm::END_REQ)) ||
                (phase == tlm::END_RESP && last == tlm::BEGIN_RESP),
            "phase out of order");
    advance(transaction, delay);
    if (phase == tlm::BEGIN_RESP) {
      require(!any_in(tlm::BEGIN_RESP), "two responses at once");
      check_response(payload, transaction);
    }
    transaction.phase = phase;
    if (phase == tlm::END_RESP) non_blocking += static_cast<int>(open_.erase(&payload));
  }

  tlm::tlm_sync_enum pass_on(Payload& payload, tlm::tlm_phase& phase, Delay& delay, bool forward) {
    const tlm::tlm_phase sent = phase;
    const Delay sent_delay = delay;
    step(payload, phase, delay, forward);
    const tlm::tlm_sync_enum answer = forward ? out->nb_transport_fw(payload, phase, delay)
                                              : in->nb_transport_bw(payload, phase, delay);
    if (answer == tlm::TLM_ACCEPTED) {
      require(phase == sent && delay == sent_delay, "accepted, yet updated");
    } else if (answer == tlm::TLM_UPDATED) {
      step(payload, phase, delay, !forward);
    } else if (open_.count(&payload) != 0) {
      // Early completion stands for the phases that remain.
      if (forward) step(payload, tlm::BEGIN_RESP, delay, false);
      step(payload, tlm::END_RESP, delay, true);
    }
    return answer;
  }

  tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                     Delay& delay) override {
    return pass_on(payload, phase, delay, true);
  }

  tlm::tlm_sync_enum nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                     Delay& delay) override {
    return pass_on(payload, phase, delay, false);
  }

  void b_transport(Payload& payload, Delay& delay) override {
    require(sc_core::sc_get_current_process_handle().proc_kind() == sc_core::SC_THREAD_PROC_,
            "blocking call outside a thread");
    begin(payload, {}, delay);
    out->b_transport(payload, delay);
    advance(open_[&payload], delay);
    check_response(payload, open_[&payload]);
    blocking += static_cast<int>(open_.erase(&payload));
  }

  bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& region) override {
    const sc_dt::uint64 address = payload.get_address();
    require(payload.is_read() || payload.is_write(), "DMI for no command");
    require(region.get_dmi_ptr() == nullptr && region.is_none_allowed(), "stale DMI descriptor");
    if (!out->get_direct_mem_ptr(payload, region)) return false;
    require(region.get_dmi_ptr() != nullptr && region.get_start_address() <= address &&
                address <= region.get_end_address(),
            "DMI grant misses the address");
    ++dmi_grants;
    return true;
  }

  void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override {
    in->invalidate_direct_mem_ptr(first, last);
  }

  unsigned transport_dbg(Payload& payload) override {
    const Request request = request_of(payload);
    const unsigned count = out->transport_dbg(payload);
    require(count <= payload.get_data_length(), "debug access too long");
    require(request_of(payload) == request, "request changed");
    return count;
  }

  std::map<const Payload*, Transaction> open_;
};

}  // namespace star
