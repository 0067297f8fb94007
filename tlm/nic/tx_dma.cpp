#include "star/nic/tx_dma.h"

#include <algorithm>
#include <utility>

namespace star {

TxDma::TxDma(const NicConfig& config, Agenda& agenda, NicStatistics& statistics,
             PacketSender& sender)
    : config_(config), agenda_(agenda), statistics_(statistics), sender_(sender) {
  sender.on_room = [this](NodeId peer, unsigned vc) { resume(engines_[vc].streams[peer], vc); };
  sender.on_left = [this](unsigned vc, unsigned packets) {
    engines_[vc].buffers_in_use -= packets;
    pump(vc);
  };
}

void TxDma::send(unsigned vc, Job job) {
  const NodeId peer = job.peer;
  const ptl_size_t length = job.header.data_length();
  const bool pulled = job.header.operation == Operation::kPut && length > config_.eager_limit;
  if (pulled) {
    job.header.eager = config_.eager_limit;
    ++statistics_.rendezvous;
    sender_.await(peer);
  }
  Stream& stream = engines_[vc].streams[peer];
  stream.peer = peer;
  Progress& progress = *(stream.jobs.push() = Recycled<Progress>::make());
  progress.job = std::move(job);
  progress.allowed = pulled ? config_.eager_limit : length;
  progress.bytes_cut = progress.fetched = 0;
  progress.awaits_pull = pulled;
  progress.opened = progress.unreadable = false;
  if (auto& given = progress.job.given; length <= kInlineBytes && given.size() < length) {
    std::array<std::uint8_t, kInlineBytes> data{};
    fetch(progress, data.data(), 0, length);
    given.assign(data.data(), data.data() + length);
  }
  if (sender_.unreachable(peer)) return abandon(peer);
  resume(stream, vc);
}

/// What cannot be read is sent as zeros.
void TxDma::fetch(Progress& progress, std::uint8_t* data, ptl_size_t from, std::size_t length) {
  const Job& job = progress.job;
  const std::size_t given = from < job.given.size() ? std::min(length, job.given.size() - from) : 0;
  if (given != 0) std::copy_n(&job.given[from], given, data);
  if (given == length) return;
  if (!progress.unreadable) {
    const HostLink::Result read = job.host->read(
        job.region, job.offset + (from + given - job.given.size()), data + given, length - given);
    progress.fetched = read.done;
    progress.unreadable = !read.ok;
  }
  if (progress.unreadable) std::fill(data + given, data + length, 0);
}

void TxDma::grant(NodeId peer, const MessageHeader& pull) {
  Stream& stream = engines_[kRequestVc].streams[peer];
  if (stream.jobs.empty() || stream.jobs.front()->job.header.transfer != pull.transfer) return;
  Progress& progress = *stream.jobs.front();
  if (!std::exchange(progress.awaits_pull, false)) return;
  sender_.end_await(peer);
  progress.allowed = std::clamp(pull.length, progress.allowed, progress.job.header.length);
  resume(stream, kRequestVc);
}

void TxDma::resume(Stream& stream, unsigned vc) {
  if (stream.jobs.empty()) return;
  if (!std::exchange(stream.has_turn, true)) engines_[vc].turns.push() = &stream;
  pump(vc);
}

void TxDma::pump(unsigned vc) {
  Engine& engine = engines_[vc];
  while (!engine.turns.empty() && engine.buffers_in_use < config_.tx_buffers) {
    Stream& stream = *engine.turns.front();
    const unsigned room = config_.tx_buffers - engine.buffers_in_use;
    const unsigned wanted = packets_wanted(stream);
    // Else trains would crumble, as each frees only its own buffers.
    if (room < wanted / 2) return;
    engine.turns.pop();
    stream.has_turn = advance(vc, stream, std::min(room, wanted));
    if (stream.has_turn) engine.turns.push() = &stream;
  }
}

/// The packet that opens a message goes alone, so that it is matched while the rest is on its way.
unsigned TxDma::packets_wanted(const Stream& stream) const {
  if (sender_.longest_train() == 1 || stream.jobs.empty() || !stream.jobs.front()->opened) return 1;
  const Progress& progress = *stream.jobs.front();
  const ptl_size_t left = progress.allowed - progress.bytes_cut;
  return std::clamp<ptl_size_t>((left + config_.packet_payload - 1) / config_.packet_payload, 1,
                                sender_.longest_train());
}

/// Cuts at most so many packets. Says whether the stream wants another turn.
bool TxDma::advance(unsigned vc, Stream& stream, unsigned packets) {
  if (stream.jobs.empty()) return false;
  const Progress& progress = *stream.jobs.front();
  const auto all_cut = [&] { return progress.opened && progress.bytes_cut == progress.allowed; };
  if (!all_cut()) {
    packets = sender_.reserve(stream.peer, vc, packets);
    if (packets == 0) return false;
    cut(vc, stream, packets);
    if (!all_cut()) return true;
  }
  if (progress.awaits_pull) return false;
  finish(stream, progress.unreadable ? PTL_NI_SEGV : PTL_NI_OK);
  return !stream.jobs.empty();
}

void TxDma::cut(unsigned vc, Stream& stream, unsigned packets) {
  Progress& progress = *stream.jobs.front();
  const std::size_t length = std::min<ptl_size_t>(progress.allowed - progress.bytes_cut,
                                                  ptl_size_t{packets} * config_.packet_payload);
  TrainRef train = Train::make(stream.peer);
  train->vc = vc;
  if (!std::exchange(progress.opened, true)) train->header = progress.job.header;
  train->load(length, packets, config_.packet_payload);
  fetch(progress, train->data.data(), progress.bytes_cut, length);
  train->unreadable = progress.unreadable;
  progress.bytes_cut += length;

  const auto ready_at = [&](Time fetched) {
    return std::max(stream.last_ready, std::max(agenda_.now(), fetched) + config_.tx_latency);
  };
  const Time rest = packets == 1 || progress.job.host == nullptr
                        ? 0
                        : progress.job.host->duration(length - config_.packet_payload);
  const Time first_ready = ready_at(progress.fetched - std::min(progress.fetched, rest));
  stream.last_ready = ready_at(progress.fetched);
  train->spread = stream.last_ready - first_ready;
  engines_[vc].buffers_in_use += packets;
  agenda_.at(first_ready,
             [this, train = std::move(train)]() mutable { sender_.send(std::move(train)); });
}

void TxDma::finish(Stream& stream, ptl_ni_fail_t failure) {
  const Recycled<Progress> progress = stream.jobs.front();
  if (progress->awaits_pull) sender_.end_await(stream.peer);
  if (progress->job.on_read) {
    const Time when = failure == PTL_NI_UNDELIVERABLE ? agenda_.now() : stream.last_ready;
    agenda_.at(when, [progress, failure] { progress->job.on_read(failure); });
  }
  if (progress->job.slots != nullptr) progress->job.slots->release();
  stream.jobs.front() = {};
  stream.jobs.pop();
}

void TxDma::abandon(NodeId peer) {
  for (Engine& engine : engines_) {
    Stream& stream = engine.streams[peer];
    while (!stream.jobs.empty()) finish(stream, PTL_NI_UNDELIVERABLE);
  }
}

}  // namespace star
