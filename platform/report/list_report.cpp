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

Json portal_json(const PortalCounts& counts) {
  return {{"priority", counts_json(counts.of(ListKind::kPriority))},
          {"overflow", counts_json(counts.of(ListKind::kOverflow))},
          {"unexpected", counts_json(counts.of(ListKind::kUnexpected))},
          {"messages",
           {{"expected", counts_json(counts.expected)},
            {"unexpected", counts_json(counts.unexpected)}}},
          {"bytes", counts.bytes}};
}

Json list_json(const ListStatistics& lists) {
  Json json = portal_json(lists);
  json["messages"]["dropped"] = lists.dropped;
  json.update({{"requests", lists.requests},
               {"busy_ns", static_cast<double>(lists.busy) / kNanosecond},
               {"waited_ns", static_cast<double>(lists.waited) / kNanosecond},
               {"flow_control_stops", lists.flow_control_stops},
               {"spills", lists.spills},
               {"fetches", lists.fetches},
               {"associative_hits", lists.associative_hits},
               {"fast_path", lists.fast_path},
               {"interrupts", lists.interrupts}});
  return json;
}

}  // namespace star
