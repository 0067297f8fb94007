#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "star/channel/omb.h"
#include "star/message/message.h"
#include "star/trace/waveform.h"

namespace star {

/// The value of one RTL port, made of equal lanes side by side, and stored as Verilator stores it.
class Bus {
 public:
  /// `lane_names` is empty for a port of one lane.
  Bus(std::string name, unsigned lane_width, std::vector<std::string> lane_names = {});

  const std::string& name() const { return name_; }
  unsigned lane_width() const { return lane_width_; }
  unsigned lanes() const { return lanes_; }

  /// As `out_valid_o`, or `plane3.port1.out_valid_o`.
  std::string lane_name(unsigned lane) const;

  void set(std::uint64_t value) { set(0, value); }
  void set(unsigned lane, std::uint64_t value) { put(lane * lane_width_, lane_width_, value); }
  void set(unsigned lane, const Package& package);
  void set(unsigned lane, const Message& message);
  void set(unsigned lane, const omb::FiberWords& fiber);
  void clear();

  Waveform::Value get(unsigned lane) const;

  /// Least significant byte first.
  void* data() { return words_.data(); }
  std::size_t bytes() const { return (lanes_ * lane_width_ + 7) / 8; }

  bool same_value(const Bus& other) const { return words_ == other.words_; }

 private:
  /// `width` is below 64.
  void put(unsigned lsb, unsigned width, std::uint64_t value);

  std::string name_;
  unsigned lane_width_;
  unsigned lanes_;
  std::vector<std::string> lane_names_;
  std::vector<std::uint64_t> words_;
};

}  // namespace star
