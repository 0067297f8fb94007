#include "star/memory/requester.h"

#include <algorithm>
#include <utility>

#include "star/channel/context_generator.h"

namespace star::memory {

Requester::Requester(Lanes& lanes, NodeId node, const Config& config,
                     const std::set<NodeId>& memories, const std::set<NodeId>& pems)
    : Client(lanes, config, memories),
      pems_(pems),
      request_port_(lanes, node, Channels::kRequest),
      data_port_(lanes, node, Channels::kData),
      striper_(data_port_, Way::kOut, 0) {
  request_port_.sink(Way::kBack, [this](const Messages& packet) { return take_reply(packet); });
  data_port_.sink(Way::kBack, [this](const Messages& packet) { return take_piece(packet); });
  data_port_.sink(Way::kOut, [this](const Messages& packet) {
    if (on_forwarded) on_forwarded(packet);
    return static_cast<bool>(on_forwarded);
  });
}

Status Requester::start(NodeId memory, const Access& access, Bytes data, Done done) {
  const Status status =
      check(memory, access.well_formed() && data.size() == (access.write ? access.bytes() : 0));
  if (status != Status::kOk) return status;
  data.resize(access.bytes());
  const std::shared_ptr<Transfer> transfer =
      open({memory, std::move(data), std::move(done),
            access.write ? Transfer::Awaits::kGrant : Transfer::Awaits::kData});
  const Request request{request_port_.node(), transfer->key, access};
  request_port_.send(0, Way::kOut, request_port_.make_packet(memory, Way::kOut, request.pack()));
  return status;
}

Status Requester::forward(unsigned channel, Messages packet) {
  const auto refuse = [this](Status status) {
    ++lanes().counts().refused;
    return status;
  };
  if (channel >= data_port_.channels() || packet.empty() || packet.size() > kMaxPacketMessages) {
    return refuse(Status::kMalformed);
  }
  const ContextLayout& layout = lanes().fabric().config().context;
  const NodeId pem = layout.destination.of(packet.front().context);
  if (pems_.count(pem) == 0 || pem == data_port_.node()) return refuse(Status::kWrongNode);
  if (data_port_.backlog(channel, Way::kOut) >= kMaxForwarded) return refuse(Status::kBusy);
  for (Package& package : packet) {
    package = ContextGenerator(layout, pem, lanes().vc(Way::kOut), layout.program(package.context))
                  .build(package.payload, &package == &packet.front(), &package == &packet.back(),
                         package.extension & low_mask(kExtensionBits));
  }
  data_port_.send(channel, Way::kOut, std::move(packet), [this] { striper_.fill(); });
  return Status::kOk;
}

bool Requester::take_reply(const Messages& packet) {
  const Header header = Header::unpack(packet);
  const std::shared_ptr<Transfer> transfer = find(header);
  if (!transfer) return false;
  if (header.status == Status::kGranted) {
    if (transfer->awaits != Transfer::Awaits::kGrant) return false;
    transfer->awaits = Transfer::Awaits::kAnswer;
    transfer->last_progress = lanes().now();
    striper_.add(pieces_of(transfer, data_port_, {}));
    return true;
  }
  if (header.status == Status::kOk && transfer->awaits != Transfer::Awaits::kAnswer) return false;
  end(*transfer, header.status);
  return true;
}

bool Requester::take_piece(const Messages& packet) {
  const Header header = Header::unpack(packet);
  const std::shared_ptr<Transfer> transfer = find(header);
  if (!transfer || transfer->awaits != Transfer::Awaits::kData) return false;
  const std::optional<Bytes> data = piece_data(packet, transfer->data.size(), header.piece);
  if (!data || !transfer->pieces.cross_off(header.piece)) return false;
  std::copy(data->begin(), data->end(), &transfer->data[piece_offset(header.piece)]);
  note_piece(*transfer);
  return true;
}

}  // namespace star::memory
