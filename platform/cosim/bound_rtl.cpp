#include "platform/cosim/bound_rtl.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace star {
namespace {

std::string describe(unsigned width, bool is_input) {
  return fmt::format("an {} of {} bit{}", is_input ? "input" : "output", width,
                     width == 1 ? "" : "s");
}

/// Ticks off a module's ports against those that it should have.
class PortCheck {
 public:
  explicit PortCheck(const RtlBlock& rtl) : top_(rtl.top), unclaimed_(rtl.ports) {}

  /// Null if it is not as it should be.
  void* claim(const std::string& name, unsigned width, bool is_input) {
    const auto port = unclaimed_.extract(name);
    const RtlBlock::Port* found = port.empty() ? nullptr : &port.mapped();
    if (found != nullptr && found->width == width && found->is_input == is_input) {
      std::memset(found->data, 0, is_input ? found->bytes : 0);
      return found->data;
    }
    faults_ += fmt::format("\n  {}: expected {}, found {}", name, describe(width, is_input),
                           found != nullptr ? describe(found->width, found->is_input) : "none");
    return nullptr;
  }

  void finish() {
    for (const auto& [name, port] : unclaimed_) {
      faults_ += fmt::format("\n  {}: expected no such port, found {}", name,
                             describe(port.width, port.is_input));
    }
    if (faults_.empty()) return;
    throw std::invalid_argument(fmt::format(
        "the ports of module {} are not those that docs/interfaces.md gives:{}", top_, faults_));
  }

 private:
  std::string top_;
  std::map<std::string, RtlBlock::Port> unclaimed_;
  std::string faults_;
};

}  // namespace

BoundRtl::BoundRtl(std::unique_ptr<RtlBlock> rtl, const std::vector<Bus*>& inputs,
                   const std::vector<Bus*>& outputs)
    : rtl_(std::move(rtl)) {
  PortCheck check(*rtl_);
  const auto bind = [&](Bus* bus, bool is_input) {
    return Binding{bus, check.claim(bus->name(), bus->width(), is_input), bus->bytes()};
  };
  if (is_clocked(inputs)) clock_ = static_cast<std::uint8_t*>(check.claim("clk_i", 1, true));
  for (Bus* bus : inputs) inputs_.push_back(bind(bus, true));
  for (Bus* bus : outputs) outputs_.push_back(bind(bus, false));
  check.finish();
}

void BoundRtl::drive() {
  for (const auto& [bus, port, bytes] : inputs_) {
    // Many ports are of one byte, for which a call of the library is slow.
    bytes == 1 ? std::memcpy(port, bus->data(), 1) : std::memcpy(port, bus->data(), bytes);
  }
  if (clock_ != nullptr) *clock_ = 0;
  rtl_->evaluate();
}

void BoundRtl::sample() {
  for (const auto& [bus, port, bytes] : outputs_) std::memcpy(bus->data(), port, bytes);
}

bool BoundRtl::shows(const std::vector<Bus*>& expected) const {
  return std::equal(outputs_.begin(), outputs_.end(), expected.begin(),
                    [](const Binding& output, const Bus* bus) {
                      return (output.bytes == 1
                                  ? std::memcmp(output.port, bus->data(), 1)
                                  : std::memcmp(output.port, bus->data(), output.bytes)) == 0;
                    });
}

void BoundRtl::rise() {
  if (clock_ == nullptr) return;
  *clock_ = 1;
  rtl_->evaluate();
}

}  // namespace star
