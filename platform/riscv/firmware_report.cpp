#include "platform/riscv/firmware_report.h"

#include <fmt/core.h>

namespace star::riscv {
namespace {

CoreResults sum(const std::vector<CoreResults>& cores) {
  CoreResults all;
  for (const CoreResults& core : cores) {
    all.instructions += core.instructions;
    all.skipped += core.skipped;
    all.interrupts += core.interrupts;
    all.asleep += core.asleep;
    all.refused_writes += core.refused_writes;
    all.refused_reads += core.refused_reads;
  }
  return all;
}

void add_counts(const CoreResults& core, Json& json) {
  json["instructions"] = core.instructions;
  json["skipped_instructions"] = core.skipped;
  json["interrupts"] = core.interrupts;
  json["asleep_ns"] = core.asleep / kNanosecond;
  json["refused_dma_writes"] = core.refused_writes;
  json["refused_dma_reads"] = core.refused_reads;
}

}  // namespace

Json cores_json(const std::vector<CoreResults>& cores) {
  Json json;
  if (cores.empty()) return json;
  add_counts(sum(cores), json);
  for (const CoreResults& core : cores) {
    add_counts(core, json["cores"].emplace_back(Json{{"node", core.node}}));
  }
  return json;
}

std::string summarize_cores(const std::vector<CoreResults>& cores) {
  if (cores.empty()) return "";
  const CoreResults all = sum(cores);
  std::string text = fmt::format("cores       {} instructions run, {} skipped; {} interrupts\n",
                                 all.instructions, all.skipped, all.interrupts);
  if (all.refused_writes + all.refused_reads != 0) {
    text += fmt::format("task memory refused {} writes and {} reads by DMA\n", all.refused_writes,
                        all.refused_reads);
  }
  return text;
}

}  // namespace star::riscv
