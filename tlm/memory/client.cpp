#include "star/memory/client.h"

#include <utility>

namespace star::memory {

static_assert(kMaxOpen < 1U << kTagBits, "there must always be a free tag");

Client::Client(Lanes& lanes, const Config& config, const std::set<NodeId>& peers)
    : lanes_(lanes),
      window_(config.window),
      peers_(peers),
      open_(lanes, config, [this](Transfer& transfer) { end(transfer, Status::kTimedOut); }) {}

Status Client::check(NodeId peer, bool well_formed) {
  if (well_formed && peers_.count(peer) != 0 && has_room()) return Status::kOk;
  ++lanes_.counts().refused;
  if (!well_formed) return Status::kMalformed;
  return peers_.count(peer) == 0 ? Status::kWrongNode : Status::kBusy;
}

/// Tags go round, so that what comes late for one transfer is not taken for the next one's.
std::shared_ptr<Client::Transfer> Client::open(Transfer transfer) {
  do {
    last_tag_ = (last_tag_ + 1) & low_mask(kTagBits);
  } while (open_.find(last_tag_));
  transfer.key = last_tag_;
  return open_.open(std::move(transfer));
}

std::shared_ptr<Client::Transfer> Client::find(const Header& header) const {
  const std::shared_ptr<Transfer> transfer = open_.find(header.tag);
  return transfer && transfer->peer == header.source ? transfer : nullptr;
}

Striper::Source Client::pieces_of(const std::shared_ptr<Transfer>& transfer, const Port& port,
                                  Header header) {
  header.source = port.node();
  header.tag = transfer->key;
  const std::weak_ptr<Transfer> weak = transfer;
  return [this, weak, &port, header]() mutable -> std::optional<Striper::Piece> {
    const std::shared_ptr<Transfer> live = weak.lock();
    const std::size_t length = live ? piece_length(live->data.size(), header.piece) : 0;
    if (length == 0) return std::nullopt;
    const std::uint8_t* from = &live->data[piece_offset(header.piece)];
    Messages packet =
        port.make_packet(live->peer, Way::kOut, header.pack(), Bytes(from, from + length));
    ++header.piece;
    return Striper::Piece{std::move(packet), [this, weak] {
                            if (const auto sender = weak.lock()) {
                              sender->last_progress = lanes_.now();
                            }
                          }};
  };
}

void Client::note_piece(Transfer& transfer) {
  transfer.last_progress = lanes_.now();
  if (transfer.pieces.none()) end(transfer, Status::kOk);
}

void Client::end(Transfer& transfer, Status status) {
  Bytes data = std::exchange(transfer.data, {});
  const bool brought = status == Status::kOk && transfer.awaits == Transfer::Awaits::kData;
  const Done done = std::move(transfer.done);
  open_.close(transfer.key);
  done(status, brought ? std::move(data) : Bytes());
}

}  // namespace star::memory
