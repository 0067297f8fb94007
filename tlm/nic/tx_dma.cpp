#include "star/nic/tx_dma.h"

#include <algorithm>
#include <utility>

namespace star {

TxDma::TxDma(const NicConfig& config, const NicPlace& place, Agenda& agenda, HostLink& host,
             Output output)
    : config_(config), place_(place), agenda_(agenda), host_(host), output_(std::move(output)) {}

void TxDma::send(unsigned vc, Job job) {
  Engine& engine = engines_[vc];
  Stream& stream = engine.streams[job.peer];
  if (stream.jobs.empty()) engine.turns.push_back(&stream);
  const ptl_size_t length = job.header.data_length();
  Progress& progress = stream.jobs.emplace_back(Progress{std::move(job)});
  if (!progress.job.inline_data && length <= kInlineBytes) {
    fetch(progress, progress.job.inline_data.emplace(length));
  }
  pump(vc);
}

void TxDma::fetch(Progress& progress, Bytes& data) {
  if (data.empty() || progress.unreadable) return;
  const HostLink::Result read =
      host_.read(progress.job.address + progress.bytes_cut, data.data(), data.size());
  progress.fetched = read.done;
  progress.unreadable = !read.ok;
}

void TxDma::pump(unsigned vc) {
  Engine& engine = engines_[vc];
  while (!engine.turns.empty() && engine.buffers_in_use < config_.tx_buffers) {
    Stream& stream = *engine.turns.front();
    engine.turns.pop_front();
    ++engine.buffers_in_use;
    cut_packet(vc, stream);
    if (!stream.jobs.empty()) engine.turns.push_back(&stream);
  }
}

void TxDma::cut_packet(unsigned vc, Stream& stream) {
  Progress& progress = stream.jobs.front();
  Job& job = progress.job;
  const ptl_size_t left = job.header.data_length() - progress.bytes_cut;
  const std::size_t length = std::min<ptl_size_t>(left, config_.packet_payload);

  Frame frame{place_.node, stream.next_order++, std::nullopt, false, Bytes(length)};
  if (progress.bytes_cut == 0) frame.header = job.header;
  if (job.inline_data) {
    std::copy_n(job.inline_data->data() + progress.bytes_cut, length, frame.data.data());
  } else {
    fetch(progress, frame.data);
  }
  frame.unreadable = progress.unreadable;
  progress.bytes_cut += length;
  stream.last_ready =
      std::max(stream.last_ready, std::max(agenda_.now(), progress.fetched) + config_.tx_latency);

  // Each pair of NICs starts on its own channel, so that short messages spread out too.
  const unsigned channel = (frame.order + place_.node + job.peer) % place_.data_channels;
  Packet packet{job.peer, channel, vc, pack_frame(frame, job.peer)};
  agenda_.at(stream.last_ready, [this, vc, packet = std::move(packet)]() mutable {
    output_(std::move(packet), [this, vc] {
      --engines_[vc].buffers_in_use;
      pump(vc);
    });
  });

  if (length != left) return;
  if (job.on_read) {
    agenda_.at(stream.last_ready,
               [on_read = std::move(job.on_read), ok = !progress.unreadable] { on_read(ok); });
  }
  stream.jobs.pop_front();
}

}  // namespace star
