#include "star/memory/task_loader.h"

#include <utility>

namespace star::memory {

TaskLoader::TaskLoader(Lanes& lanes, NodeId node, const Config& config,
                       const std::set<NodeId>& targets)
    : Client(lanes, config, targets),
      port_(lanes, node, Channels::kTask),
      striper_(port_, Way::kOut, 0) {
  port_.sink(Way::kBack, [this](const Messages& packet) { return take_answer(packet); });
}

Status TaskLoader::load(NodeId target, std::uint64_t address, Bytes program, Done done) {
  const Status status =
      check(target, address < kMaxSize && !program.empty() && program.size() <= kMaxTransferBytes);
  if (status != Status::kOk) return status;
  Header header;
  header.address = address;
  header.length = program.size();
  striper_.add(
      pieces_of(open({target, std::move(program), std::move(done), Transfer::Awaits::kAnswer}),
                port_, header));
  return status;
}

bool TaskLoader::take_answer(const Messages& packet) {
  const Header header = Header::unpack(packet);
  const std::shared_ptr<Transfer> transfer = find(header);
  if (!transfer || !transfer->pieces.cross_off(header.piece)) return false;
  if (header.status == Status::kOk) {
    note_piece(*transfer);
  } else {
    end(*transfer, header.status);
  }
  return true;
}

}  // namespace star::memory
