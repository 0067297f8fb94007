#include "star/memory/data_memory.h"

#include <algorithm>
#include <utility>

namespace star::memory {
namespace {

std::uint32_t key_of(NodeId source, unsigned tag) { return source << kTagBits | tag; }

}  // namespace

DataMemory::DataMemory(Lanes& lanes, NodeId node, const Config& config)
    : lanes_(lanes),
      storage_(config.data.size),
      controller_(config.data),
      request_port_(lanes, node, Channels::kRequest),
      data_port_(lanes, node, Channels::kData),
      striper_(data_port_, Way::kBack, 2 * config.data.latency),
      writes_(lanes, config, [this](const Write& write) { end_write(write, Status::kTimedOut); }),
      free_slots_(config.slots) {
  request_port_.listen(Way::kOut, [this](const Messages& packet, const Action& finished) {
    waiting_.push_back({packet, finished});
    admit();
  });
  data_port_.listen(Way::kOut, [this](const Messages& packet, const Action& finished) {
    take_piece(packet, finished);
  });
}

void DataMemory::admit() {
  for (; free_slots_ != 0 && !waiting_.empty(); waiting_.pop_front()) {
    waiting_.front().finished();
    start(waiting_.front().packet);
  }
}

/// Even a refusal takes a slot until its reply has left, which bounds the replies.
void DataMemory::start(const Messages& packet) {
  const Header header = Header::unpack(packet);
  if (header.source >= lanes_.fabric().config().topology.nodes) {
    ++lanes_.counts().refused;
    return;
  }
  --free_slots_;
  const std::uint32_t key = key_of(header.source, header.tag);
  const std::optional<Request> request = Request::unpack(packet);
  if (!request || writes_.find(key)) return reply(header.source, header.tag, Status::kMalformed);
  if (!in_range(request->access, storage_)) {
    return reply(header.source, header.tag, Status::kOutOfRange);
  }
  if (!request->access.write) return start_read(*request);
  writes_.open({key, *request, AwaitedPieces(request->access.bytes())});
  reply(header.source, header.tag, Status::kGranted);
}

/// Indices take a turn of the controller, and its latency, of their own.
std::optional<DataMemory::Plan> DataMemory::plan(const Access& access, std::uint32_t piece) {
  std::optional<Addresses> addresses = generate_addresses(access, piece, storage_);
  if (!addresses) return std::nullopt;
  lanes_.counts().addresses += addresses->elements;
  if (addresses->indices) controller_.move(lanes_.now(), {*addresses->indices});
  const Cycle moved = controller_.move(lanes_.now(), addresses->runs);
  return Plan{std::move(addresses->runs), moved,
              moved + controller_.latency() * (addresses->indices ? 2 : 1)};
}

void DataMemory::start_read(const Request& request) {
  striper_.add([this, request, next = 0U]() mutable -> std::optional<Striper::Piece> {
    const std::uint32_t piece = next++;
    Bytes data(piece_length(request.access.bytes(), piece));
    if (data.empty()) return std::nullopt;
    const std::optional<Plan> planned = plan(request.access, piece);
    if (!planned) {
      reply(request.source, request.tag, Status::kOutOfRange);
      return std::nullopt;
    }
    std::uint8_t* to = data.data();
    for (const Run& run : planned->runs) {
      storage_.read(run.address, std::exchange(to, to + run.length), run.length);
    }
    lanes_.counts().bytes_read += data.size();
    const bool last = piece_length(request.access.bytes(), next) == 0;
    const Header header{data_port_.node(), request.tag, Status::kOk, piece};
    return Striper::Piece{data_port_.make_packet(request.source, Way::kBack, header.pack(), data),
                          [this, last] {
                            if (last) free_slot();
                          },
                          planned->done};
  });
}

void DataMemory::take_piece(const Messages& packet, const Action& finished) {
  const Header header = Header::unpack(packet);
  const std::shared_ptr<Write> write = writes_.find(key_of(header.source, header.tag));
  const std::optional<Bytes> data =
      write ? piece_data(packet, write->request.access.bytes(), header.piece) : std::nullopt;
  if (!data || !write->awaited.cross_off(header.piece)) {
    ++lanes_.counts().strays;
    return finished();
  }
  const std::optional<Plan> planned = plan(write->request.access, header.piece);
  if (!planned) {
    end_write(*write, Status::kOutOfRange);
    return finished();
  }
  const std::uint8_t* from = data->data();
  for (const Run& run : planned->runs) {
    storage_.write(run.address, std::exchange(from, from + run.length), run.length);
  }
  lanes_.counts().bytes_written += data->size();
  lanes_.at(planned->moved, finished);
  write->last_progress = planned->done;
  if (write->awaited.none()) end_write(*write, Status::kOk);
}

/// The reply follows what has been written.
void DataMemory::end_write(const Write& write, Status status) {
  lanes_.at(write.last_progress, [this, source = write.request.source, tag = write.request.tag,
                                  status] { reply(source, tag, status); });
  writes_.close(write.key);
}

void DataMemory::reply(NodeId requester, unsigned tag, Status status) {
  if (status == Status::kMalformed || status == Status::kOutOfRange) ++lanes_.counts().refused;
  const Header header{request_port_.node(), tag, status};
  request_port_.send(0, Way::kBack, request_port_.make_packet(requester, Way::kBack, header.pack()),
                     [this, status] {
                       if (status != Status::kGranted) free_slot();
                     });
}

void DataMemory::free_slot() {
  ++free_slots_;
  admit();
}

}  // namespace star::memory
