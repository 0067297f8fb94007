#include "platform/rtl/rtl_parts.h"

#include <algorithm>

#include "platform/rtl/shadowed_end.h"
#include "platform/rtl/shadowed_router.h"
#include "platform/rtl/swapped_link.h"
#include "platform/rtl/swapped_router.h"

namespace star {

RtlParts::RtlParts(Fabric& fabric, const std::vector<RtlPlace>& places) {
  for (const auto& [name, router, link, shadow] : places) {
    if (router && shadow) {
      parts_.push_back({std::make_unique<ShadowedRouter>(fabric, *router, name), true});
    } else if (router) {
      parts_.push_back({std::make_unique<SwappedRouter>(fabric, *router, name), false});
    } else if (shadow) {
      parts_.push_back({std::make_unique<ShadowedEnd>(fabric, link), true});
      parts_.push_back({std::make_unique<ShadowedEnd>(fabric, link.reversed()), true});
    } else {
      parts_.push_back({std::make_unique<SwappedLink>(fabric, link), false});
    }
  }
}

RtlParts::~RtlParts() = default;

std::vector<std::pair<RunningBlock*, bool>> RtlParts::blocks() const {
  std::vector<std::pair<RunningBlock*, bool>> all;
  for (const auto& [part, shadow] : parts_) {
    for (RunningBlock* block : part->blocks()) all.emplace_back(block, shadow);
  }
  return all;
}

RtlResults RtlParts::finish() {
  RtlResults results;
  for (const Placed& placed : parts_) placed.part->finish();
  for (const auto& [block, shadow] : blocks()) {
    results.blocks.push_back({block->name(), shadow, block->clocks()});
    if (block->mismatch()) results.failures.push_back({block->name(), *block->mismatch()});
  }
  std::stable_sort(
      results.failures.begin(), results.failures.end(),
      [](const auto& a, const auto& b) { return a.mismatch.cycle < b.mismatch.cycle; });
  return results;
}

}  // namespace star
