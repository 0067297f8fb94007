#include "platform/transfers/transfer_report.h"

#include <fmt/core.h>

namespace star {
namespace {

Json entry_json(const TransferResults::Entry& entry) {
  const auto if_any = [&](auto value) { return entry.completed == 0 ? Json() : Json(value); };
  return {{"completed", entry.completed},
          {"bytes", entry.bytes},
          {"started_ns", if_any(entry.started)},
          {"finished_ns", if_any(entry.finished)},
          {"mean_latency_ns", if_any(static_cast<double>(entry.total_latency) /
                                     static_cast<double>(entry.completed))}};
}

}  // namespace

Json transfers_json(const TransferResults& results) {
  const memory::Counts& counts = results.counts;
  Json entries = Json::array();
  for (const TransferResults::Entry& entry : results.entries) entries.push_back(entry_json(entry));
  return {{"messages",
           {{"requests", counts.requests},
            {"replies", counts.replies},
            {"data", counts.data_messages},
            {"task", counts.task_messages}}},
          {"addresses", counts.addresses},
          {"bytes",
           {{"read", counts.bytes_read},
            {"written", counts.bytes_written},
            {"loaded", counts.task_bytes}}},
          {"refused", counts.refused},
          {"timed_out", counts.timed_out},
          {"strays", counts.strays},
          {"transfers", entries}};
}

std::string summarize_transfers(const TransferResults& results) {
  const memory::Counts& counts = results.counts;
  return fmt::format(
      "transfers   {} requests for {} addresses; {} refused, {} timed out\n"
      "memory      {} B read, {} B written, {} B of tasks loaded\n",
      counts.requests, counts.addresses, counts.refused, counts.timed_out, counts.bytes_read,
      counts.bytes_written, counts.task_bytes);
}

}  // namespace star
