#include "star/nic/train_ferry.h"

#include <algorithm>
#include <cstring>

#include "star/fabric/packet_endpoint.h"
#include "star/support/require.h"

namespace star {
namespace {

/// A strand keeps its outputs to itself, so a longer one is quicker and less exact. A train must
/// also leave room for the next in the buffers and between ACKs, and be read in about its own time.
unsigned longest_train(const NicConfig& nic, const FabricConfig& fabric) {
  constexpr unsigned kStrandMessages = 272;
  const unsigned messages = packet_messages(false, nic.packet_payload);
  double clocks = 1;
  for (const LinkConfig& link : fabric.link_kinds()) {
    clocks = std::max(clocks, LinkTiming(link).message_clocks);
  }
  const double read = kStrandMessages * clocks * kClockPeriod / kSecond * nic.host_bandwidth;
  return std::max(1U,
                  std::min({std::max(1U, kStrandMessages / messages) * fabric.link.data_channels,
                            static_cast<unsigned>(std::min(read / nic.packet_payload, 1e6)),
                            nic.tx_buffers / 2, nic.window / kAcksPerWindow}));
}

}  // namespace

// NOLINTBEGIN(*-static-cast-downcast): a shipper hears only of its own worms

TrainFerry::TrainFerry(PacketFabric& fabric, Agenda& agenda, const NicConfig& config,
                       const std::vector<Nic*>& nics)
    : fabric_(fabric),
      agenda_(agenda),
      nics_(nics),
      lanes_(fabric.config().link.data_channels),
      longest_train_(longest_train(config, fabric.config())),
      rx_latency_(config.rx_latency),
      unfinished_(nics.size() * kNicVcs) {
  const FabricConfig& settings = fabric.config();
  require_range<std::size_t>("the number of NICs", nics.size(), 0, settings.topology.nodes);
  if (!nics.empty()) require_range("the nodes' VCs", settings.endpoint_vcs(), kNicVcs, kMaxVcs);
}

std::uint64_t TrainFerry::flow_of(const Consignment& load) {
  return (std::uint64_t{load.from} * kMaxNodes + load.train->destination) * kNicVcs + load.vc;
}

void TrainFerry::carry(NodeId from, TrainRef train, unsigned channel, unsigned vc,
                       PacketDone left) {
  catch_up();
  Consignment& load = consignments_.take();
  load.train = std::move(train);
  load.left = std::move(left);
  load.from = from;
  load.reached = load.train->destination;
  load.channel = channel;
  load.vc = vc;
  load.leaving = load.under_way = load.train->strands(lanes_);
  load.lost = 0;
  load.sent = agenda_.now();
  load.left_at = load.last_arrived = 0;
  load.first_arrived = kNever;

  // Answers have no place in a lane's sequence.
  const bool is_numbered = load.train->kind <= Frame::Kind::kProbe;
  load.in_convoy = load.train->packets > 1 ||
                   (is_numbered && !convoys_.empty() && convoys_.count(flow_of(load)));
  if (load.in_convoy) convoys_[flow_of(load)].members.push(load);
  send_strands(load);
}

void TrainFerry::send_strands(Consignment& load) {
  const TrainRef train = load.train;  // The last strand may be lost at once, and `load` with it.
  const unsigned strands = load.leaving;
  const unsigned each = train->messages_of(0);
  const bool is_one = train->packets == 1;
  const unsigned last = is_one ? 0 : (train->packets - 1) % lanes_;
  const Time step = is_one ? 0 : train->spread / (train->packets - 1);
  for (unsigned number = 0; number < strands; ++number) {
    Strand& strand = strands_.take();
    strand.shipper = this;
    strand.consignment = &load;
    strand.number = number;
    strand.destination = train->destination;
    strand.messages = each;
    if (!is_one) strand.messages *= train->packets_in(number, lanes_);
    if (!is_one && number == last) strand.messages -= each - train->messages_of(train->packets - 1);
    strand.channel = is_one ? load.channel : train->lane_of(number, lanes_);
    strand.vc = load.vc;
    strand.ready = number * step;
    strand.head = ((load.sent + strand.ready) / kClockPeriod + 1) * kClockPeriod;
    fabric_.send(load.from, strand);
  }
}

/// A train's buffers come free one by one, about as fast as the next train fills them. So it counts
/// as gone with its first packet.
void TrainFerry::leaves(Worm& worm, Time start, Time end) {
  auto& strand = static_cast<Strand&>(worm);
  Consignment& load = *strand.consignment;
  if (!load.left) return;
  strand.started = start;
  if (const Train& train = *load.train; train.packets > 1) {
    end = start + (end - start) / train.packets_in(strand.number, lanes_) - strand.ready;
  }
  load.left_at = std::max({load.left_at, end, start + kClockPeriod});
  if (--load.leaving != 0) return;
  agenda_.at(load.left_at, std::exchange(load.left, nullptr));
  fabric_.stop();
}

/// With a wrong context, a message would leave its packet. Either way the CRC fails.
void TrainFerry::spoil(Worm& worm, unsigned message, const Package& bits) {
  auto& strand = static_cast<Strand&>(worm);
  const ContextLayout& layout = fabric_.config().context;
  Payload wrong = bits.payload;
  if (!layout.valid.set_in(bits.context) && layout.vc.of(bits.context) == 0 &&
      !layout.first.set_in(bits.context) && !layout.last.set_in(bits.context) &&
      (message != 0 || layout.destination.of(bits.context) == 0)) {
    if ((wrong.low | wrong.high) == 0) return;
  } else {
    wrong = {~wrong.low, ~wrong.high};
  }
  strand.consignment->spoilt.push_back({strand.number, message, wrong});
}

void TrainFerry::arrives(Worm& worm, NodeId node) {
  auto& strand = static_cast<Strand&>(worm);
  Consignment& load = *strand.consignment;
  const Train& train = *load.train;
  load.last_arrived = std::max(load.last_arrived, worm.tail);
  if (train.packets > 1) {
    const Time first =
        worm.head + (std::min(train.messages_of(0), worm.messages) - 1) * kClockPeriod;
    load.first_arrived = std::min(load.first_arrived, first);
    // The host may be slower than the links: the last packet leaves no sooner than it is ready.
    if (strand.number == 0) {
      const Time latency = worm.head - strand.started;
      const Time last = train.messages_of(train.packets - 1) * kClockPeriod;
      load.last_arrived = std::max(load.last_arrived, load.sent + train.spread + latency + last);
    }
    if (node != train.destination) load.lost |= 1U << strand.number;
  } else {
    load.reached = node;
  }
  finish(strand);
}

void TrainFerry::lose(Worm& worm) {
  auto& strand = static_cast<Strand&>(worm);
  Consignment& load = *strand.consignment;
  load.lost |= 1U << strand.number;
  load.last_arrived = std::max(load.last_arrived, fabric_.clock() * kClockPeriod);
  finish(strand);
}

void TrainFerry::finish(Strand& strand) {
  Consignment& load = *strand.consignment;
  strands_.give(strand);
  if (--load.under_way != 0) return;
  if (!load.in_convoy) return schedule_arrival(load);
  Convoy& convoy = convoys_.at(flow_of(load));
  Consignment* first = convoy.members.first();
  for (; first != nullptr && first->under_way == 0; first = convoy.members.first()) {
    convoy.arrived = first->last_arrived = std::max(convoy.arrived, first->last_arrived);
    convoy.latest = first;
    schedule_arrival(convoy.members.pop());
  }
}

void TrainFerry::schedule_arrival(Consignment& load) {
  agenda_.at(load.last_arrived + rx_latency_, [this, &load] { hand_over(load); });
  fabric_.stop();
}

void TrainFerry::hand_over(Consignment& load) {
  if (load.in_convoy) {
    const auto convoy = convoys_.find(flow_of(load));
    if (convoy->second.latest == &load && convoy->second.members.empty()) convoys_.erase(convoy);
  }
  const NodeId node = load.reached;
  Train& train = *load.train;
  if (load.lost == 0 && load.spoilt.empty() && node == train.destination) {
    train.first_arrived = load.first_arrived + rx_latency_;
    PacketDone done =
        train.kind == Frame::Kind::kData ? hold(node, load.vc, train.packets) : nullptr;
    nics_[node]->port().take(std::move(load.train), load.channel, load.vc, std::move(done));
  } else {
    if (node < nics_.size()) hand_over_damaged(load, nics_[node]->port());
    load.train = {};
    load.spoilt.clear();
  }
  consignments_.give(load);
}

/// These go through the real CRCs.
void TrainFerry::hand_over_damaged(const Consignment& load, NicPort& port) const {
  const Train& train = *load.train;
  for (unsigned number = 0; number < train.packets; ++number) {
    if (field(load.lost, number % lanes_, 1) != 0) continue;
    const TrainRef one = train.packets == 1 ? load.train : train.packet(number, lanes_);
    Packet packet{train.destination, train.packets == 1 ? load.channel : one->lane, load.vc,
                  pack_frame(*one, train.destination)};
    for (const auto& [strand, message, bits] : load.spoilt) {
      const std::size_t place = message - number / lanes_ * train.messages_of(0);
      if (strand != number % lanes_ || place >= one->messages()) continue;
      std::array<std::uint8_t, kPayloadBytes> wrong{};
      std::memcpy(wrong.data(), &bits, kPayloadBytes);
      for (unsigned byte = 0; byte < kPayloadBytes; ++byte) {
        packet.bytes[place * kPayloadBytes + byte] ^= wrong[byte];
      }
    }
    port.take(packet, nullptr);
  }
}

/// A node takes no more while it has a window's worth unfinished for each lane. One train must not
/// fill that, or the next could not arrive while it is written.
PacketDone TrainFerry::hold(NodeId node, unsigned vc, unsigned packets) {
  const unsigned window = PacketEndpoint::kReceiveWindow * lanes_;
  const unsigned weight = std::min(packets, window / 2);
  std::uint32_t& unfinished = unfinished_[node * kNicVcs + vc];
  unfinished += weight;
  if (unfinished >= window) fabric_.set_open(node, vc, /*open=*/false);
  return [this, node, vc = static_cast<std::uint16_t>(vc),
          weight = static_cast<std::uint16_t>(weight)] {
    const unsigned full = PacketEndpoint::kReceiveWindow * lanes_;
    std::uint32_t& count = unfinished_[node * kNicVcs + vc];
    count -= weight;
    if (count >= full || count + weight < full) return;
    catch_up();
    fabric_.set_open(node, vc, /*open=*/true);
  };
}

// NOLINTEND(*-static-cast-downcast)

}  // namespace star
