#include "star/nic/tx_dma.h"

#include <algorithm>
#include <utility>

namespace star {

TxDma::TxDma(const NicConfig& config, Agenda& agenda, NicStatistics& statistics,
             PacketSender& sender)
    : config_(config), agenda_(agenda), statistics_(statistics), sender_(sender) {}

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
  Progress& progress = stream.jobs.emplace_back(
      Progress{std::move(job), pulled ? config_.eager_limit : length, pulled});
  if (Bytes& given = progress.job.given; length <= kInlineBytes && given.size() < length) {
    Bytes data;
    fetch(progress, data, 0, length);
    given = std::move(data);
  }
  if (sender_.unreachable(peer)) return abandon(peer);
  resume(peer, vc);
}

void TxDma::fetch(Progress& progress, Bytes& data, ptl_size_t from, std::size_t length) {
  const Job& job = progress.job;
  data.resize(length);
  const std::size_t given = from < job.given.size() ? std::min(length, job.given.size() - from) : 0;
  if (given != 0) std::copy_n(&job.given[from], given, data.data());
  if (given == length || progress.unreadable) return;
  const HostLink::Result read =
      job.host->read(job.region, job.offset + (from + given - job.given.size()),
                     data.data() + given, length - given);
  progress.fetched = read.done;
  progress.unreadable = !read.ok;
}

void TxDma::grant(NodeId peer, const MessageHeader& pull) {
  std::list<Progress>& jobs = engines_[kRequestVc].streams[peer].jobs;
  if (jobs.empty() || jobs.front().job.header.transfer != pull.transfer) return;
  Progress& progress = jobs.front();
  if (!std::exchange(progress.awaits_pull, false)) return;
  sender_.end_await(peer);
  progress.allowed = std::clamp(pull.length, progress.allowed, progress.job.header.length);
  resume(peer, kRequestVc);
}

void TxDma::resume(NodeId peer, unsigned vc) {
  Engine& engine = engines_[vc];
  Stream& stream = engine.streams[peer];
  if (stream.jobs.empty()) return;
  if (!std::exchange(stream.has_turn, true)) engine.turns.push_back(&stream);
  pump(vc);
}

void TxDma::pump(unsigned vc) {
  Engine& engine = engines_[vc];
  while (!engine.turns.empty() && engine.buffers_in_use < config_.tx_buffers) {
    Stream& stream = *engine.turns.front();
    engine.turns.pop_front();
    stream.has_turn = advance(vc, stream);
    if (stream.has_turn) engine.turns.push_back(&stream);
  }
}

/// Cuts at most one packet. Says whether the stream wants another turn.
bool TxDma::advance(unsigned vc, Stream& stream) {
  if (stream.jobs.empty()) return false;
  const Progress& progress = stream.jobs.front();
  const auto all_cut = [&] { return progress.opened && progress.bytes_cut == progress.allowed; };
  if (!all_cut()) {
    if (!sender_.reserve(stream.peer, vc)) return false;
    cut_packet(vc, stream);
    if (!all_cut()) return true;
  }
  if (progress.awaits_pull) return false;
  finish(stream, progress.unreadable ? PTL_NI_SEGV : PTL_NI_OK);
  return !stream.jobs.empty();
}

void TxDma::cut_packet(unsigned vc, Stream& stream) {
  Progress& progress = stream.jobs.front();
  const std::size_t length =
      std::min<ptl_size_t>(progress.allowed - progress.bytes_cut, config_.packet_payload);
  Frame frame;
  frame.vc = vc;
  if (!std::exchange(progress.opened, true)) frame.header = progress.job.header;
  fetch(progress, frame.data, progress.bytes_cut, length);
  frame.unreadable = progress.unreadable;
  progress.bytes_cut += length;
  stream.last_ready =
      std::max(stream.last_ready, std::max(agenda_.now(), progress.fetched) + config_.tx_latency);

  ++engines_[vc].buffers_in_use;
  agenda_.at(stream.last_ready, [this, vc, peer = stream.peer, frame = std::move(frame)]() mutable {
    sender_.send(peer, std::move(frame), [this, vc] {
      --engines_[vc].buffers_in_use;
      pump(vc);
    });
  });
}

void TxDma::finish(Stream& stream, ptl_ni_fail_t failure) {
  Progress& progress = stream.jobs.front();
  if (progress.awaits_pull) sender_.end_await(stream.peer);
  if (progress.job.on_read) {
    const Time when = failure == PTL_NI_UNDELIVERABLE ? agenda_.now() : stream.last_ready;
    agenda_.at(when, [on_read = std::move(progress.job.on_read), failure] { on_read(failure); });
  }
  if (progress.job.slots != nullptr) progress.job.slots->release();
  stream.jobs.pop_front();
}

void TxDma::abandon(NodeId peer) {
  for (Engine& engine : engines_) {
    Stream& stream = engine.streams[peer];
    while (!stream.jobs.empty()) finish(stream, PTL_NI_UNDELIVERABLE);
  }
}

}  // namespace star
