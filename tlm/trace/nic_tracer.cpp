#include "star/trace/nic_tracer.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "star/trace/nic_names.h"
#include "star/trace/wires.h"

namespace star {
namespace {

using Wire = Scope::Wire;

/// Something that does one job at a time: the job by name, and one number about it.
class UnitWires {
 public:
  UnitWires(const Scope& scope, const char* job, const StateNames& names, const char* number)
      : job_(scope.states(job, names)), number_(scope.wire(number, 32)) {}

  void show(NicProbe::Busy busy, unsigned job, std::uint64_t number) const {
    job_.set_time(busy.from, job);
    number_.set_time(busy.from, number);
    job_.set_time(busy.until, 0);
  }

 private:
  Wire job_, number_;
};

/// Steps with each item of a kind, since fields that keep their values show no repeat.
class CountWire {
 public:
  explicit CountWire(const Scope& scope) : wire_(scope.wire("count", 32)) {}
  void step(Time at) { wire_.set_time(at, ++count_); }

 private:
  Wire wire_;
  std::uint64_t count_ = 0;
};

struct PacketWires {
  void show(Time at, const Packet& packet, bool leaves) {
    const std::optional<Frame> frame = unpack_frame(packet.bytes, packet.destination);
    count.step(at);
    kind.set_time(at, packet_kind(frame));
    channel.set_time(at, packet.channel);
    vc.set_time(at, packet.vc);
    if (!frame) return;
    peer.set_time(at, leaves ? packet.destination : frame->source);
    order.set_time(at, frame->order);
    bytes.set_time(at, frame->data.size());
    if (!frame->header) return;
    pt.set_time(at, frame->header->pt);
    match_bits.set_time(at, frame->header->match_bits);
    offset.set_time(at, frame->header->offset);
    length.set_time(at, frame->header->length);
  }

  Scope scope;
  CountWire count{scope};
  Wire kind = scope.states("kind", packet_kind_names());
  Wire peer = scope.wire("peer", 16);
  Wire channel = scope.wire("channel", 8);
  Wire vc = scope.wire("vc", kVcBits);
  Wire order = scope.wire("order", 16);
  Wire bytes = scope.wire("bytes", 16);
  Wire pt = scope.wire("pt", 16);
  Wire match_bits = scope.wire("match_bits", 64);
  Wire offset = scope.wire("offset", 64);
  Wire length = scope.wire("length", 64);
};

struct EventWires {
  Scope scope;
  CountWire count{scope};
  Wire eq = scope.wire("eq", 32);
  Wire type = scope.states("type", event_names());
  Wire failure = scope.states("failure", failure_names());
  Wire length = scope.wire("length", 64);
};

struct CounterWires {
  Scope scope;
  Wire ct = scope.wire("ct", 32);
  Wire success = scope.wire("success", 64);
  Wire failure = scope.wire("failure", 64);
  Wire triggers_waiting = scope.wire("triggers_waiting", 16);
};

/// The cores and then the fast path; or the host alone.
std::vector<UnitWires> declare_matchers(const Scope& lme, const LmeConfig& config) {
  std::vector<UnitWires> matchers;
  const auto add = [&](const std::string& name) {
    matchers.emplace_back(lme / name, "job", StateNames{"idle", "command", "message"}, "walked");
  };
  if (config.host_matching) {
    add("host");
    return matchers;
  }
  for (unsigned core = 0; core < config.cores; ++core) add(fmt::format("core{}", core));
  if (config.fast_path) add("fast_path");
  return matchers;
}

}  // namespace

/// In the order in which a put passes them.
struct NicTracer::Wires {
  Scope nic;
  const LmeConfig& config;
  UnitWires from_host{nic / "from_host", "carries", crossing_names(), "bytes"};
  UnitWires commands{nic / "command_queue", "opcode", opcode_names(), "process"};
  PacketWires tx{nic / "tx"};
  PacketWires rx{nic / "rx"};
  std::vector<UnitWires> matchers = declare_matchers(nic / "lme", config);
  UnitWires atomics{nic / "atomic_unit", "operation", atomic_operation_names(), "bytes"};
  EventWires events{nic / "events"};
  CounterWires counters{nic / "counters"};
  UnitWires to_host{nic / "to_host", "carries", crossing_names(), "bytes"};
};

NicTracer::NicTracer(Nic& nic, const Fabric& fabric, Waveform& waveform)
    : nic_(nic), fabric_(fabric), waveform_(waveform) {
  const std::size_t others = waveform.size();
  const Scope scope(waveform, fmt::format("node{}.nic", nic.place().node));
  wires_ = std::make_unique<Wires>(Wires{scope, nic.config().lme});
  if (waveform.size() != others) nic.set_probe(this);
}

NicTracer::~NicTracer() { nic_.set_probe(nullptr); }

/// Ranks that share a node can work for long with nothing in the fabric to write their changes.
Time NicTracer::now() {
  const Time now = nic_.now();
  waveform_.flush(std::min(now / kClockPeriod, fabric_.next_clock()) * kClockPeriod);
  return now;
}

void NicTracer::decoded(const Command* command, unsigned process, Busy busy) {
  wires_->commands.show(busy, opcode_state(command), process);
}

void NicTracer::crossed(Crossing what, std::size_t bytes, Busy busy) {
  (is_inward(what) ? wires_->from_host : wires_->to_host).show(busy, after_rest(what), bytes);
}

void NicTracer::sent(const Packet& packet) { wires_->tx.show(now(), packet, /*leaves=*/true); }

void NicTracer::received(const Packet& packet) { wires_->rx.show(now(), packet, /*leaves=*/false); }

void NicTracer::matched(Matcher by, unsigned core, bool is_message, std::uint64_t walked,
                        Busy busy) {
  const UnitWires& unit = by == Matcher::kCore ? wires_->matchers[core] : wires_->matchers.back();
  unit.show(busy, after_rest(is_message), walked);
}

void NicTracer::combined(ptl_op_t operation, std::size_t bytes, Busy busy) {
  wires_->atomics.show(busy, after_rest(operation), bytes);
}

void NicTracer::posted(ptl_handle_eq_t eq, const ptl_event_t& event) {
  const Time at = now();
  EventWires& wires = wires_->events;
  wires.count.step(at);
  wires.eq.set_time(at, eq);
  wires.type.set_time(at, after_rest(event.type));
  wires.failure.set_time(at, event.ni_fail_type);
  wires.length.set_time(at, event.mlength);
}

void NicTracer::counted(ptl_handle_ct_t ct, const ptl_ct_event_t& value) {
  const Time at = now();
  wires_->counters.ct.set_time(at, ct);
  wires_->counters.success.set_time(at, value.success);
  wires_->counters.failure.set_time(at, value.failure);
}

void NicTracer::triggers_changed(unsigned waiting) {
  wires_->counters.triggers_waiting.set_time(now(), waiting);
}

}  // namespace star
