#include "star/memory/striper.h"

#include <utility>

#include "star/memory/pieces.h"

namespace star::memory {

Striper::Striper(Port& port, Way way, Cycle lead)
    : port_(port), way_(way), depth_(2 + (lead + kMaxPacketMessages - 1) / kMaxPacketMessages) {}

void Striper::add(Source source) {
  sources_.push_back(std::move(source));
  fill();
}

std::optional<unsigned> Striper::emptiest_channel() const {
  std::optional<unsigned> best;
  std::size_t least = depth_;
  for (unsigned n = 0; n < port_.channels(); ++n) {
    const unsigned channel = (next_channel_ + n) % port_.channels();
    if (port_.backlog(channel, way_) >= least) continue;
    least = port_.backlog(channel, way_);
    best = channel;
  }
  return best;
}

void Striper::fill() {
  while (!sources_.empty()) {
    const std::optional<unsigned> channel = emptiest_channel();
    if (!channel) return;
    std::optional<Piece> piece = sources_.front()();
    if (!piece) {
      sources_.pop_front();
      continue;
    }
    sources_.splice(sources_.end(), sources_, sources_.begin());
    next_channel_ = *channel + 1;
    const auto refill = [this, left = std::move(piece->left)] {
      left();
      fill();
    };
    port_.send(*channel, way_, std::move(piece->packet), refill, piece->ready);
  }
}

}  // namespace star::memory
