#include "platform/transfers/script_runner.h"

#include <fmt/core.h>

namespace star {
namespace {

using memory::Pattern;
using memory::Status;

/// Where the data belongs. It shares no code with the address generator that it checks.
Ledger::Runs runs_of(const ScriptedTransfer& transfer) {
  const memory::Access& access = transfer.access;
  if (access.pattern == Pattern::kContiguous) return {{access.address, access.bytes()}};
  Ledger::Runs runs;
  for (std::int64_t n = 0; n < access.count; ++n) {
    const std::int64_t offset = access.pattern == Pattern::kStrided
                                    ? n * access.stride
                                    : std::int64_t{transfer.indices[n]} * access.element;
    runs.push_back({access.address + offset, access.element});
  }
  return runs;
}

}  // namespace

ScriptRunner::ScriptRunner(TransferScript script, Fabric& fabric, unsigned first_vc)
    : script_(std::move(script)),
      system_(script_.system, fabric, first_vc),
      progress_(script_.transfers.size()) {
  for (std::size_t entry = 0; entry < progress_.size(); ++entry) {
    const ScriptedTransfer& transfer = script_.transfers[entry];
    sources_[transfer.from].entries.push_back(entry);
    if (transfer.access.pattern != Pattern::kIndexed) continue;
    system_.data_memory(transfer.to)
        .storage()
        .write(transfer.access.list, transfer.indices.data(),
               transfer.indices.size() * sizeof(memory::Index));
  }
  for (const NodeId node : script_.system.memories) {
    system_.data_memory(node).storage().observe(open_ledger(node, false));
    system_.task_memory(node).observe(open_ledger(node, true));
  }
  for (const NodeId node : script_.system.pems) {
    system_.task_memory(node).observe(open_ledger(node, true));
  }
  for (auto& [node, source] : sources_) go_on(source);
}

memory::Storage::Observer ScriptRunner::open_ledger(NodeId node, bool task) {
  const std::uint64_t size = (task ? script_.system.task : script_.system.data).size;
  Ledger& ledger = ledgers_.try_emplace({node, task}, size, 2 * node + task).first->second;
  return [&ledger](auto... write) { ledger.observe(write...); };
}

void ScriptRunner::go_on(Source& source) {
  for (; !source.entries.empty() && !source.sleeping; source.entries.pop_front()) {
    const std::size_t entry = source.entries.front();
    const ScriptedTransfer& transfer = script_.transfers[entry];
    const Progress& progress = progress_[entry];
    if (system_.lanes().now() < transfer.at) {
      source.sleeping = true;
      return system_.lanes().at(transfer.at, [this, &source] {
        source.sleeping = false;
        go_on(source);
      });
    }
    if (transfer.wait && progress.started == 0 && source.open != 0) return;
    while (progress.started < transfer.repeat && !progress.problem) {
      if (!(transfer.load ? system_.task_loader(transfer.from).has_room()
                          : system_.requester(transfer.from).has_room())) {
        return;
      }
      start(source, entry);
    }
  }
}

void ScriptRunner::start(Source& source, std::size_t entry) {
  const ScriptedTransfer& transfer = script_.transfers[entry];
  const memory::Access& access = transfer.access;
  Progress& progress = progress_[entry];
  Ledger& ledger = ledgers_.at({transfer.to, transfer.load});
  const Ledger::Runs runs = runs_of(transfer);
  Bytes data = access.write ? ledger.begin_write(runs) : Bytes();
  Bytes before =
      access.write ? Bytes() : ledger.begin_read(runs, system_.data_memory(transfer.to).storage());
  const Cycle began = system_.lanes().now();

  memory::Done done = [this, &source, &transfer, &progress, &ledger, began,
                       states = std::move(before)](Status status, const Bytes& read) {
    Ledger::Problem problem = memory::describe(status);
    if (status == Status::kTimedOut) *problem += ": nothing of it moved for memory.timeout";
    if (status == Status::kOk) {
      problem = transfer.access.write ? ledger.end_write(runs_of(transfer))
                                      : ledger.end_read(runs_of(transfer), states, read);
    }
    if (!problem) progress.tally.add(transfer.access.bytes(), began, system_.lanes().now());
    if (!progress.problem) progress.problem = problem;
    --source.open;
    go_on(source);
  };
  const Status status =
      transfer.load ? system_.task_loader(transfer.from)
                          .load(transfer.to, access.address, std::move(data), std::move(done))
                    : system_.requester(transfer.from)
                          .start(transfer.to, access, std::move(data), std::move(done));
  ++progress.started;
  if (status == Status::kOk) {
    ++source.open;
  } else {
    progress.problem = memory::describe(status);
  }
}

TransferResults ScriptRunner::results() const {
  TransferResults results{system_.counts(), {}, {}};
  for (std::size_t entry = 0; entry < progress_.size(); ++entry) {
    const ScriptedTransfer& transfer = script_.transfers[entry];
    const Progress& progress = progress_[entry];
    results.entries.push_back(progress.tally);
    if (progress.tally.completed == transfer.repeat) continue;
    results.problems.push_back(fmt::format(
        "transfers[{}], a {} by node{} at node{}, {} ({} of {} completed)", entry,
        transfer.operation(), transfer.from, transfer.to, progress.problem.value_or("did not end"),
        progress.tally.completed, transfer.repeat));
  }
  for (const auto& [place, ledger] : ledgers_) {
    if (const Ledger::Problem& problem = ledger.wrong_write()) {
      results.problems.push_back(fmt::format("node{}'s {} memory {}", place.first,
                                             place.second ? "task" : "data", *problem));
    }
  }
  // A script sends nothing amiss, so these can come only from corruption.
  const std::uint64_t amiss = results.counts.strays + results.counts.refused;
  if (results.problems.empty() && amiss != 0) {
    results.problems.push_back(fmt::format("packets that belong to no transfer: {}", amiss));
  }
  return results;
}

}  // namespace star
