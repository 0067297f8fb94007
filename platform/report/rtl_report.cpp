#include "platform/report/rtl_report.h"

#include <fmt/core.h>

namespace star {
namespace {

std::string count_of(std::size_t count, const char* thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

}  // namespace

Json mismatch_json(const Mismatch& mismatch) {
  Json json = {{"cycle", mismatch.cycle}, {"stopped", mismatch.lanes.empty()}};
  if (mismatch.lanes.empty()) return json;
  const Difference& first = mismatch.lanes.front();
  json.update({{"signal", first.name}, {"rtl", first.rtl}, {"model", first.model}});
  json["fields"] = Json::object();
  for (const auto& [name, rtl, model] : mismatch.fields) {
    json["fields"][name] = {{"rtl", rtl}, {"model", model}};
  }
  for (const Difference& lane : mismatch.lanes) json["signals"].push_back(lane.name);
  return json;
}

Json mismatches_json(const RtlResults& rtl) {
  Json list = Json::array();
  for (const auto& [instance, mismatch] : rtl.failures) {
    list.push_back({{"instance", instance}});
    list.back().update(mismatch_json(mismatch));
  }
  return list;
}

Json blocks_json(const RtlResults& rtl) {
  Json json = Json::object();
  for (const auto& [name, shadow, clocks] : rtl.blocks) {
    json[name] = {{"mode", shadow ? "shadow" : "swap"}, {"clocks", clocks}};
  }
  return json;
}

std::string summarize_rtl(const RtlResults& rtl) {
  std::string text;
  for (const bool shadow : {false, true}) {
    std::size_t routers = 0;
    std::size_t link_ends = 0;
    Cycle clocks = 0;
    for (const RtlResults::Block& block : rtl.blocks) {
      if (block.shadow != shadow) continue;
      ++(block.name.find('-') == std::string::npos ? routers : link_ends);
      clocks += block.clocks;
    }
    if (routers + link_ends == 0) continue;
    text += fmt::format("{:12}{} and {}; {} clocks {} in all\n", shadow ? "shadow" : "rtl",
                        count_of(routers, "router"), count_of(link_ends / 2, "link"), clocks,
                        shadow ? "compared" : "run");
  }
  return text;
}

}  // namespace star
