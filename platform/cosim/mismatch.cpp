#include "platform/cosim/mismatch.h"

#include <algorithm>

#include <fmt/core.h>

#include "platform/cosim/bus_fields.h"

namespace star {
namespace {

constexpr std::size_t kOthersNamed = 4;

}  // namespace

std::string hexadecimal(const Bus& bus, unsigned lsb, unsigned width) {
  std::string digits((width + 3) / 4, '0');
  for (unsigned bit = 0; bit < width; bit += 4) {
    digits.rbegin()[bit / 4] = "0123456789abcdef"[bus.bits(lsb + bit, std::min(4U, width - bit))];
  }
  return digits;
}

Mismatch find_mismatch(Cycle cycle, const std::vector<Bus>& rtl, const std::vector<Bus*>& model) {
  Mismatch mismatch{cycle, {}, {}};
  for (std::size_t i = 0; i < rtl.size(); ++i) {
    const auto difference = [&](const std::string& name, unsigned lsb, unsigned width) {
      return Difference{name, "0x" + hexadecimal(rtl[i], lsb, width),
                        "0x" + hexadecimal(*model[i], lsb, width)};
    };
    for (unsigned lane = 0; lane < rtl[i].lanes(); ++lane) {
      if (rtl[i].get(lane) == model[i]->get(lane)) continue;
      const unsigned lsb = lane * rtl[i].lane_width();
      mismatch.lanes.push_back(difference(rtl[i].lane_name(lane), lsb, rtl[i].lane_width()));
      if (mismatch.lanes.size() > 1) continue;
      for (const Field& field : fields_of(rtl[i])) {
        const Difference part = difference(field.name, lsb + field.lsb, field.width);
        if (part.rtl != part.model) mismatch.fields.push_back(part);
      }
    }
  }
  return mismatch;
}

std::string describe(const Mismatch& mismatch) {
  const std::vector<Difference>& lanes = mismatch.lanes;
  if (lanes.empty()) {
    return fmt::format("the RTL stopped itself in cycle {}, as for a failed assertion\n",
                       mismatch.cycle);
  }
  std::string text = fmt::format("mismatch in cycle {} on {}\n  RTL    {}\n  model  {}\n",
                                 mismatch.cycle, lanes[0].name, lanes[0].rtl, lanes[0].model);
  for (const auto& [name, rtl, model] : mismatch.fields) {
    text += fmt::format("  field {}: RTL {}, model {}\n", name, rtl, model);
  }
  if (lanes.size() == 1) return text;
  const std::size_t named = std::min(lanes.size() - 1, kOthersNamed);
  text += "  also wrong:";
  for (std::size_t i = 1; i <= named; ++i) text += (i == 1 ? " " : ", ") + lanes[i].name;
  if (named + 1 < lanes.size()) text += fmt::format(", and {} more", lanes.size() - named - 1);
  return text + "\n";
}

}  // namespace star
