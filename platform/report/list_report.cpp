#include "platform/report/list_report.h"

namespace star {
namespace {

Json counts_json(const ListCounts& list) {
  const double mean = static_cast<double>(list.total_depth) / static_cast<double>(list.searches);
  return {{"greatest_length", list.greatest_length},
          {"searches", list.searches},
          {"mean_depth", list.searches != 0 ? Json(mean) : Json()},
          {"greatest_depth", list.greatest_depth}};
}

Json counts_json(const MessageSizes& messages) {
  return {{"short", messages.short_ones}, {"long", messages.long_ones}};
}

}  // namespace

Json list_json(const ListStatistics& lists) {
  return {{"priority", counts_json(lists.of(ListKind::kPriority))},
          {"overflow", counts_json(lists.of(ListKind::kOverflow))},
          {"unexpected", counts_json(lists.of(ListKind::kUnexpected))},
          {"messages",
           {{"expected", counts_json(lists.expected)},
            {"unexpected", counts_json(lists.unexpected)},
            {"dropped", lists.dropped}}},
          {"requests", lists.requests},
          {"busy_ns", static_cast<double>(lists.busy) / kNanosecond},
          {"waited_ns", static_cast<double>(lists.waited) / kNanosecond},
          {"flow_control_stops", lists.flow_control_stops},
          {"spills", lists.spills},
          {"fetches", lists.fetches},
          {"associative_hits", lists.associative_hits},
          {"fast_path", lists.fast_path},
          {"interrupts", lists.interrupts}};
}

}  // namespace star
