#include "star/memory/task_memory.h"

#include "star/memory/pieces.h"

namespace star::memory {

TaskMemory::TaskMemory(Lanes& lanes, NodeId node, const Config& config)
    : lanes_(lanes),
      storage_(config.task.size),
      controller_(config.task),
      port_(lanes, node, Channels::kTask) {
  port_.listen(Way::kOut, [this](const Messages& packet, const Action& finished) {
    take_piece(packet, finished);
  });
}

/// A piece is finished when its answer has left, which bounds the answers.
void TaskMemory::take_piece(const Messages& packet, const Action& finished) {
  const Header header = Header::unpack(packet);
  if (header.source >= lanes_.fabric().config().topology.nodes) {
    ++lanes_.counts().refused;
    return finished();
  }
  Header answer{port_.node(), header.tag, Status::kOk, header.piece};
  Cycle ready = 0;
  const std::optional<Bytes> data = piece_data(packet, header.length, header.piece);
  if (data && storage_.holds(header.address, header.length)) {
    const Run run{header.address + piece_offset(header.piece), data->size()};
    storage_.write(run.address, data->data(), run.length);
    lanes_.counts().task_bytes += run.length;
    ready = controller_.move(lanes_.now(), {run}) + controller_.latency();
  } else {
    answer.status = data ? Status::kOutOfRange : Status::kMalformed;
    ++lanes_.counts().refused;
  }
  port_.send(0, Way::kBack, port_.make_packet(header.source, Way::kBack, answer.pack()), finished,
             ready);
}

}  // namespace star::memory
