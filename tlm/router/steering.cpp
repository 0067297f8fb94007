#include "star/router/steering.h"

#include "star/support/mix.h"

namespace star {
namespace {

using Choice = Routing::Choice;

bool is_minimal(const Choice& choice) { return choice.minimal; }
bool is_detour(const Choice& choice) { return !choice.minimal; }
bool is_any(const Choice& /*choice*/) { return true; }

}  // namespace

Steering::Steering(const std::vector<RouterPorts>& router_ports, unsigned channels,
                   const std::shared_ptr<const Routing>& routing, const Settings& settings,
                   unsigned vcs, Load load)
    : settings_(settings),
      load_(std::move(load)),
      endpoint_vcs_(vcs / routing->layers),
      like_tables_(routing->layers == 1 && routing->selection == Routing::Selection::kFixed),
      routings_(channels, routing) {
  for (unsigned router = 0; router < router_ports.size(); ++router) {
    const auto [ports, here] = router_ports[router];
    for (unsigned port = 0; port < ports; ++port, ++whole_ports_) {
      if (here) places_.push_back({router, port, ports, whole_ports_});
    }
  }
  known_ = KnownSteps(places_.size(), vcs, settings.nodes);
}

std::optional<Steering::Step> Steering::choose_anew(PortId input, unsigned vc, NodeId destination,
                                                    Cycle now) {
  const PortId per_channel = places_.size();
  const Routing& routing = *routings_[input / per_channel];
  const Place& place = places_[input % per_channel];
  const Routing::Position at{place.router, place.port, vc / endpoint_vcs_};
  const unsigned own_vc = vc % endpoint_vcs_;
  const PortId first_port = input - place.port;

  choices_.clear();
  routing.list(at, destination, choices_);
  if (choices_.empty()) return std::nullopt;
  const Choice* choice = choices_.data();
  const bool fixed = routing.selection == Routing::Selection::kFixed ||
                     field(settings_.ordered_vcs, own_vc, 1) != 0;
  if (choices_.size() > 1) {
    const PortId number = input / per_channel * whole_ports_ + place.number;
    const std::uint64_t random = mix_bits(mix_bits(settings_.seed ^ now) + number * kMaxVcs + vc);
    if (fixed) {
      choice = count_off(routing.key(at, destination), is_minimal);
    } else if (routing.selection == Routing::Selection::kRandom) {
      choice = count_off(random, is_any);
    } else {
      choice = pick_by_load(first_port, random);
    }
  }
  if (choice == nullptr) return std::nullopt;

  std::uint64_t port = choice->port;
  if (const auto hit = spoilt_.find({place.router, destination}); hit != spoilt_.end()) {
    if (!hit->second) return std::nullopt;
    port ^= *hit->second;
  }
  if (port >= place.ports || port == place.port) return std::nullopt;
  const Step step{first_port + static_cast<PortId>(port), choice->layer * endpoint_vcs_ + own_vc};
  if (fixed || choices_.size() == 1) known_.add(input, vc, destination, step);
  return step;
}

template <typename Wanted>
const Choice* Steering::count_off(std::uint32_t key, Wanted&& wanted) const {
  unsigned total = 0;
  for (const Choice& choice : choices_) total += wanted(choice) ? choice.weight : 0;
  if (total == 0) return nullptr;
  key %= total;
  for (const Choice& choice : choices_) {
    if (!wanted(choice)) continue;
    if (key < choice.weight) return &choice;
    key -= choice.weight;
  }
  return nullptr;
}

/// Two minimal ways and one detour are drawn. The best of many would draw every input at once, and
/// the best of many detours would nearly always look better than it is.
const Choice* Steering::pick_by_load(PortId first_port, std::uint64_t random) const {
  const auto cost = [&](const Choice* choice) {
    return load_(first_port + choice->port) * choice->hops;
  };
  const Choice* detour = count_off(random, is_detour);
  const Choice* first = count_off(random >> 32, is_minimal);
  if (first == nullptr) return detour;
  const Choice* second = count_off(mix_bits(random), [&](const Choice& choice) {
    return choice.minimal && choice.port != first->port;
  });
  const Choice* best = second != nullptr && cost(second) < cost(first) ? second : first;
  return detour != nullptr && cost(detour) + settings_.bias < cost(best) ? detour : best;
}

/// A dead output has all its credits.
double Steering::credit_load(const FlowControl& flow, PortId output) {
  const CreditGates& gates = flow.gates;
  if (gates.down(output)) return kDeadLoad;
  unsigned available = 0;
  for (unsigned vc = 0; vc < flow.vcs; ++vc) available += gates.available(output, vc);
  return flow.vcs - static_cast<double>(available) / gates.credits(output);
}

bool Steering::allows_turn(PortId input, PortId output) const {
  const Place& place = places_[input % places_.size()];
  return routings_[input / places_.size()]->allows_turn(place.router, place.port,
                                                        output - input + place.port);
}

}  // namespace star
