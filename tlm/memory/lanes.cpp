#include "star/memory/lanes.h"

#include <stdexcept>
#include <utility>

#include "star/memory/port.h"

namespace star::memory {

Lanes::Lanes(Fabric& fabric, unsigned first_vc)
    : fabric_(fabric),
      nodes_(fabric.nodes()),
      first_vc_(first_vc),
      ports_(fabric.config().topology.nodes * fabric.config().link.channels()) {
  nodes_.attach(*this, first_vc, kVcs);
}

void Lanes::at(Cycle when, Action action) {
  when = std::max(when, now() + 1);
  agenda_.at(when * kClockPeriod, std::move(action));
  nodes_.wake(0, when - 1);  // Any lane will do.
}

void Lanes::plug(Lane lane, Port& port) {
  if (ports_.at(lane) != nullptr) throw std::invalid_argument("a lane can have only one port");
  ports_[lane] = &port;
}

bool Lanes::waiting(Lane lane, Cycle now) const {
  now_ = now;
  agenda_.run_until(now * kClockPeriod);
  return ports_[lane] != nullptr && ports_[lane]->waiting(nodes_.channel(lane), now);
}

bool Lanes::take(Lane lane, unsigned vc, Cycle now, Package& package) {
  now_ = now + 1;
  return ports_[lane] != nullptr &&
         ports_[lane]->take(nodes_.channel(lane), static_cast<Way>(vc - first_vc_), now, package);
}

bool Lanes::receive(Lane lane, const Package& package, Cycle now) {
  now_ = now + 1;
  const ContextLayout& layout = fabric_.config().context;
  if (ports_[lane] == nullptr) {
    counts_.strays += static_cast<std::uint64_t>(layout.last.set_in(package.context));
    return true;
  }
  const auto way = static_cast<Way>(layout.vc.of(package.context) - first_vc_);
  return ports_[lane]->receive(nodes_.channel(lane), way, package);
}

}  // namespace star::memory
