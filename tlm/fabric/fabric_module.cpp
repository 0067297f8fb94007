#include "star/fabric/fabric_module.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "star/support/systemc_time.h"

namespace star {
namespace {

/// Instances of one module get different errors from their different names.
FabricConfig standalone(const char* name, Topology topology, const LinkConfig& link,
                        const RouterConfig& router) {
  return {RandomStream(1, name).bits(), std::move(topology), link, router, {}, false};
}

}  // namespace

FabricModule::FabricModule(const sc_core::sc_module_name& name, FabricConfig config,
                           unsigned socket_nodes, unsigned socket_vcs)
    : sc_module(name), fabric_(std::move(config)), packets_(fabric_, socket_nodes, socket_vcs) {
  require_picosecond_resolution();
  ports.init(socket_nodes);
  for (NodeId node = 0; node < socket_nodes; ++node) {
    ports[node].on_packet([this, node](Packet packet, PacketDone done) {
      return take_packet(node, std::move(packet), std::move(done));
    });
  }
  SC_METHOD(run);
  sensitive << wake_;
}

void FabricModule::run() {
  packets_.hand_over(current_time() / kClockPeriod,
                     [this](NodeId node, Packet packet) { give_packet(node, std::move(packet)); });
  if (packets_.next_news() == kNever) {
    // Whatever another process does at some time reaches the fabric in the clock after.
    wake_.cancel();
    const Time next_activity = current_time() + sc_core::sc_time_to_pending_activity().value();
    fabric_.work_until(next_activity / kClockPeriod + 1);
  }
  schedule();
}

bool FabricModule::take_packet(NodeId node, Packet packet, PacketDone done) {
  if (!packets_.carries(packet)) return false;
  catch_up();
  packets_.send(node, std::move(packet), std::move(done));
  schedule();
  return true;
}

void FabricModule::give_packet(NodeId node, Packet packet) {
  const auto done = [this, node, channel = packet.channel, vc = packet.vc] {
    catch_up();
    packets_.finish(node, channel, vc);
    schedule();
  };
  ports[node].send(std::move(packet), done);
}

bool FabricModule::busy() const {
  return fabric_.has_work() || packets_.next_news() != kNever ||
         fabric_.now() > current_time() / kClockPeriod + 1;
}

void FabricModule::catch_up() { fabric_.advance_to(current_time() / kClockPeriod + 1); }

void FabricModule::schedule() {
  const Cycle next =
      std::min(packets_.next_news(), fabric_.has_work() ? fabric_.next_clock() : kNever);
  notify_at(wake_, next == kNever ? kNever : std::max(next * kClockPeriod, current_time()));
}

StrModule::StrModule(const sc_core::sc_module_name& name, RoutingTable table,
                     const LinkConfig& link, const RouterConfig& router)
    : FabricModule(name, standalone(name, make_single_router({3, std::move(table)}), link, router),
                   3, router.vcs) {}

BundleModule::BundleModule(const sc_core::sc_module_name& name, const LinkConfig& link,
                           const RouterConfig& flow)
    : FabricModule(name, standalone(name, make_pair_topology(), link, flow), 2, flow.vcs) {}

}  // namespace star
