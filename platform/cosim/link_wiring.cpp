#include "platform/cosim/link_wiring.h"

namespace star {

std::uint64_t bits_of(const LinkMessage& message) {
  std::uint64_t bits = 1;
  const auto append = [&](std::uint64_t value, unsigned width) { bits = bits << width | value; };
  append(static_cast<std::uint64_t>(message.rung.spare), 1);
  append(message.rung.extra_fibers, 2);
  append(static_cast<std::uint64_t>(message.kind), 2);
  append(message.channel, 8);
  append(message.attempt, 8);
  append(message.sequence, kCountBits);
  return bits;
}

LinkMessage link_message_of(std::uint64_t bits) {
  const auto take = [&](unsigned width) {
    const std::uint64_t value = field(bits, 0, width);
    bits >>= width;
    return value;
  };
  LinkMessage message;
  message.sequence = take(kCountBits);
  message.attempt = take(8);
  message.channel = take(8);
  message.kind = static_cast<LinkMessage::Kind>(take(2));
  message.rung.extra_fibers = take(2);
  message.rung.spare = take(1) != 0;
  return message;
}

void drive_settings(LinkPins& pins, const LinkConfig& link) {
  const LinkTiming timing(link);
  pins.on_chip_i.set(link.medium == Medium::kOnChip);
  pins.flight_i.set(timing.flight);
  pins.depth_i.set(timing.resend_depth());
  pins.replay_timeout_i.set(timing.replay_timeout());
  pins.ack_timeout_i.set(timing.ack_timeout());
  pins.error_window_i.set(link.error_window);
}

void drive_channel(LinkPins& pins, unsigned lane, const std::optional<Package>& previous_grant,
                   const CreditReport& previous_report) {
  pins.tx_valid_i.set(lane, previous_grant.has_value());
  if (previous_grant) pins.tx_package_i.set(lane, *previous_grant);
  pins.rx_credit_vc_i.set(lane, previous_report.vc);
  pins.rx_credit_count_i.set(lane, previous_report.count);
  pins.rx_credit_empty_i.set(lane, previous_report.empty);
}

void drive_physical(LinkPins& pins, unsigned lane, const omb::Wires& wires, unsigned light) {
  for (unsigned fiber = 0; fiber < kFibers; ++fiber) {
    pins.fibers_i.set(lane * kFibers + fiber, wires[fiber]);
  }
  pins.light_i.set(lane, light);
}

void expect_channel(LinkPins& pins, unsigned lane, const LinkClock::Channel& now,
                    const LinkClock::Channel& previous, const LinkClock::Channel& earlier) {
  const CreditReport credit = now.heard.value_or(CreditReport{});
  pins.tx_ready_o.set(lane, now.ready);
  pins.tx_down_o.set(lane, now.down);
  pins.tx_credit_valid_o.set(lane, now.heard.has_value());
  pins.tx_credit_vc_o.set(lane, credit.vc);
  pins.tx_credit_count_o.set(lane, credit.count);
  pins.tx_credit_settled_o.set(lane, credit.empty);
  pins.rx_valid_o.set(lane, now.accepted.has_value());
  pins.rx_package_o.set(lane, now.accepted.value_or(Package{}));
  pins.rx_down_o.set(lane, previous.selector.down());
  pins.er_o.set(lane, previous.selector.er());
  pins.dest_er_o.set(lane, earlier.dest_er);
  pins.report_wanted_o.set(lane, now.wants_report);
  pins.report_o.set(lane, bits_of(previous.selector.report(lane)));
}

void expect_physical(LinkPins& pins, unsigned lane, const LinkClock::Physical& previous,
                     const LinkClock::Physical& earlier, unsigned trained) {
  pins.trained_o.set(lane, trained);
  pins.corrected_o.set(lane, previous.status == secded::Status::kCorrected);
  pins.uncorrectable_o.set(lane, previous.status == secded::Status::kUncorrectable);

  const auto& [frame, fibers, entered] = earlier.sent;
  const omb::Wires wires = fibers == 0 ? omb::Wires{} : omb::spread(frame, fibers, entered);
  pins.light_o.set(lane, low_mask(fibers));
  for (unsigned fiber = 0; fiber < kFibers; ++fiber) {
    pins.fibers_o.set(lane * kFibers + fiber, wires[fiber]);
  }
}

}  // namespace star
