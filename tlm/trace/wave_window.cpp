#include "star/trace/wave_window.h"

#include <algorithm>
#include <utility>

namespace star {

WaveWindow::WaveWindow(SignalTable& table, std::unique_ptr<WaveWriter> writer, TimeSpan span,
                       std::optional<Margins> margins)
    : table_(table), writer_(std::move(writer)), span_(span), margins_(margins) {}

void WaveWindow::add(Time at, const std::vector<std::uint64_t>& changes) {
  if (at > span_.to || changes.empty()) return;
  latest_ = at;
  if (margins_) {
    history_.push_back({at, changes});
    for (; history_.front().at + margins_->before < at; history_.pop_front()) {
      absorb(history_.front().changes);
    }
  } else if (at <= span_.from && !open_) {
    absorb(changes);
  } else {
    open();
    table_.for_each_change(changes, [&](std::uint32_t track, const std::uint64_t* value) {
      if (!table_.tracks[track].shown()) return;
      table_.tracks[track].changes = true;
      writer_->change(at, track, value);
    });
  }
}

void WaveWindow::trigger(Time at) {
  const Margins margins = std::exchange(margins_, std::nullopt).value();
  span_ = {std::max(span_.from, at - std::min(at, margins.before)),
           std::min(span_.to, at + margins.after)};
  for (const Moment& moment : std::exchange(history_, {})) add(moment.at, moment.changes);
}

void WaveWindow::finish(Time end) {
  span_.to = std::min(span_.to, std::max(end, latest_));
  span_.from = std::min(span_.from, span_.to);
  if (margins_) trigger(span_.to);
  open();
  writer_->end(span_.to);
}

void WaveWindow::absorb(const std::vector<std::uint64_t>& changes) {
  first_values_.resize(table_.words);
  table_.for_each_change(changes, [&](std::uint32_t track, const std::uint64_t* value) {
    const Track& shape = table_.tracks[track];
    std::copy_n(value, shape.words(), &first_values_[shape.offset]);
  });
}

void WaveWindow::open() {
  if (std::exchange(open_, true)) return;
  first_values_.resize(table_.words);
  writer_->begin(table_, span_.from, first_values_.data());
}

}  // namespace star
