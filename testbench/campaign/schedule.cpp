#include "testbench/campaign/schedule.h"

#include <array>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "star/support/random.h"

#include "testbench/support/scratch.h"

namespace star {
namespace {

constexpr std::array kControl = {"task", "request", "control_spare"};

struct Aim {
  Cycle at = 0;
  bool reverse = false;
  std::string channel;
};

class ScheduleMaker {
 public:
  ScheduleMaker(std::uint64_t seed, std::uint64_t number)
      : random_(seed, fmt::format("campaign.{}", number)) {
    link_.medium = random_.chance(0.1) ? Medium::kOnChip : Medium::kFiber;
    link_.length_metres = pick({2U, 2U, 80U, 1 + random_.below(80)});
    link_.data_channels = 1 + random_.below(3);
    timing_ = LinkTiming(link_);
  }

  std::string make() {
    const unsigned nodes = random_.chance(0.6) ? 0 : 2 + random_.below(3);
    ends_ = {"node0", nodes == 0 ? "node1" : nodes == 2 ? "router0" : "router1"};
    if (nodes == 4) ends_.first = "router0";

    const Cycle timeout = timing_.replay_timeout();
    std::vector<Aim> aims = {{random_.below(2 * timeout), random_.chance(0.5), any_channel()}};
    for (unsigned more = random_.below(8); more != 0; --more) {
      aims.push_back(aim_after(aims[random_.below(aims.size())]));
    }
    std::string faults;
    Cycle last = 0;
    for (const Aim& aim : aims) {
      last = std::max(last, aim.at);
      faults += fmt::format("  - {{at: {} ns, from: {}, to: {}, channel: {}, {}}}\n", aim.at,
                            aim.reverse ? ends_.second : ends_.first,
                            aim.reverse ? ends_.first : ends_.second, aim.channel, any_kind(aim));
    }
    std::string text = fmt::format("seed: {}\n", random_.below(1'000'000));
    text += nodes == 0 ? "topology: {kind: pair}\n"
                       : fmt::format("topology: {{kind: binary_tree, nodes: {}}}\n", nodes);
    text += fmt::format(
        "link: {{data_channels: {}, {}}}\n", link_.data_channels,
        on_chip() ? "medium: on_chip" : fmt::format("length: {} m", link_.length_metres));
    const std::string buffer = random_.chance(0.8) ? "auto" : std::to_string(1 + random_.below(40));
    text += fmt::format("router: {{vcs: {}, buffer: {}}}\n", 1 + random_.below(3), buffer);
    const double load = pick({1.0, 1.0, 0.02, random_.unit()});
    text += fmt::format("traffic: {{load: {:.3f}, warmup: 0, duration: {} ns}}\n", load,
                        last + timeout * (1 + random_.below(6)));
    return text + "faults:\n" + faults;
  }

 private:
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[random_.below(choices.size())];
  }

  bool on_chip() const { return link_.medium == Medium::kOnChip; }

  std::string control_channel() { return kControl[random_.below(kControl.size())]; }

  std::string any_channel() {
    if (random_.chance(0.25)) return control_channel();
    return random_.chance(0.15) ? "spare" : std::to_string(random_.below(link_.data_channels));
  }

  Aim aim_after(const Aim& cause) {
    const Cycle timeout = timing_.replay_timeout();
    const Cycle step = cause.at + (random_.chance(0.6) ? 0 : timeout * random_.below(5));
    const Cycle report = step + timing_.flight + 2 + LinkTiming::kToFiber;
    const Cycle marker = report + timing_.to_receiver() + 1;
    const Cycle jitter = random_.below(4);
    const bool control = std::count(kControl.begin(), kControl.end(), cause.channel) != 0;
    switch (random_.below(8)) {
      case 0:
        return {report + jitter, !cause.reverse, control_channel()};
      case 1:
        return {report + jitter, !cause.reverse, random_.chance(0.5) ? "all" : control_channel()};
      case 2:
        return {marker + jitter, cause.reverse, cause.channel};
      case 3:
        return {cause.at + jitter, !cause.reverse, cause.channel};
      case 4:
        return {pick({cause.at, marker + jitter, marker + random_.below(2 * timeout)}),
                cause.reverse, control ? "control_spare" : "spare"};
      case 5:
        return {marker + random_.below(2 * timeout), cause.reverse, cause.channel};
      default:
        return {cause.at + random_.below(3 * timeout), random_.chance(0.5), any_channel()};
    }
  }

  /// Two bits in a word force a resend; three may be missed.
  std::string bits() {
    const unsigned first = secded::kWordBits * random_.below(kWordsPerMessage);
    std::set<unsigned> chosen;
    for (const unsigned count = random_.chance(0.05) ? 3 : 2; chosen.size() < count;) {
      chosen.insert(first + random_.below(secded::kWordBits));
    }
    return fmt::format("bits: [{}]", fmt::join(chosen, ", "));
  }

  std::string any_kind(const Aim& aim) {
    const Cycle timeout = timing_.replay_timeout();
    const std::string briefly =
        fmt::format("duration: {} ns", 1 + random_.below(random_.chance(0.6) ? 8 : timeout));
    // What lasts on every channel at once leaves nothing to recover with.
    const unsigned kind = random_.below(aim.channel == "all" ? 7 : 14);
    if (kind < 3) return "kind: flip, " + bits();
    if (kind < 5) return "kind: burst, " + briefly;
    if (kind == 5) return "kind: cut, " + briefly;
    if (kind == 6) {
      return fmt::format("kind: flip, {}, rate: {:.2f}/us, until: {} ns", bits(),
                         2000.0 / static_cast<double>(timeout), aim.at + 4 * timeout);
    }
    if (kind < 10) return "kind: cut";
    if (kind == 10 && !on_chip()) {
      const unsigned fiber = random_.below(kFibers);
      return fmt::format("kind: stuck, fiber: {}, level: {}", fiber, random_.below(2));
    }
    const double ber = pick({0.5, 0.1, 0.1, 1e-3});
    const unsigned bad_modes = 1 + random_.below(3);
    return fmt::format("kind: degrade, ber: [{}, {}, {}]", ber, bad_modes > 1 ? ber : 0,
                       bad_modes > 2 ? ber : 0);
  }

  RandomStream random_;
  LinkConfig link_;
  LinkTiming timing_{link_};
  std::pair<std::string, std::string> ends_;
};

}  // namespace

std::string make_schedule(std::uint64_t seed, std::uint64_t number) {
  return ScheduleMaker(seed, number).make();
}

PlatformConfig load_schedule(const std::string& schedule) {
  static const Scratch scratch;
  return load_platform(scratch.write("schedule.yaml", schedule), {}, false);
}

}  // namespace star
