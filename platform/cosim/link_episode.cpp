#include "platform/cosim/link_episode.h"

#include "platform/cosim/random_package.h"

namespace star {
namespace {

using Plot = LinkEpisode::Plot;

/// The episodes that take long come once or twice in so many.
constexpr unsigned kRound = 48;

Plot plot_of(unsigned turn) {
  if (turn == 17) return Plot::kSilence;
  if (turn == 23) return Plot::kWholeWrap;
  if (turn == 31) return Plot::kLoneErrors;
  if (turn == 13 || turn == 37) return Plot::kLostMarkers;
  if (turn % 4 == 2) return turn % 8 == 2 ? Plot::kLateMarkers : Plot::kRelapses;
  return turn % 2 == 0 ? Plot::kFaults : Plot::kForgeries;
}

}  // namespace

LinkEpisode::LinkEpisode(std::uint64_t number, unsigned data_channels, RandomStream& random)
    : plot(plot_of(number % kRound)), at_node(random.chance(0.5)) {
  const bool long_fiber = number % kRound == 8 || number % kRound == 29;
  link.data_channels = data_channels;
  link.medium = !long_fiber && random.chance(0.3) ? Medium::kOnChip : Medium::kFiber;
  link.length_metres =
      long_fiber ? 30 + random.below(71) : (number % 16 == 4 ? 30 : 3) * random.unit();
  if (plot == Plot::kLoneErrors) link.medium = Medium::kOnChip;  // It recovers soonest.
  if (long_fiber) at_node = number % kRound == 8;
  const LinkTiming timing(link);
  const Cycle timeout = timing.replay_timeout();
  link.error_window = random.below(pick(random, {1, 8, 40, 400, kLongestErrorWindow}));

  // With more than a round trip's worth, it is the resend queue that fills.
  const unsigned loop = timing.credit_loop();
  credits = plot == Plot::kWholeWrap ? 2 * loop : pick(random, {loop, 1 + random.below(2 * loop)});
  length = 20 + random.below((long_fiber ? 6 : 14) * timeout) + (long_fiber ? 2 * timeout : 0);
  if (plot == Plot::kSilence || plot == Plot::kWholeWrap) {
    length = 2 * timing.ack_timeout() + 2 * timeout;
  }
  if (plot == Plot::kLoneErrors) {
    link.error_window = 0;
    length = 270 * (4 * timing.to_receiver() + 10);
  }
  if (plot == Plot::kLostMarkers) length = 20 * timeout;
  if (plot == Plot::kSilence) silent_from = number / kRound % 2 == 0 ? length / 4 : 0;
  if (plot == Plot::kForgeries) forged_from = 0;
  if (plot == Plot::kWholeWrap) {
    // By then a VC is a whole wrap behind, and only a false acknowledgement shows how far.
    forged_from = length;
    length += 10 * timeout;
  }
}

}  // namespace star
