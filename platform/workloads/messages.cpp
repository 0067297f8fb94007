#include <exception>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "platform/workloads/portals_use.h"
#include "platform/workloads/rank_parts.h"

namespace star::workload {

Request::Request(Messenger& messenger, std::unique_ptr<Operation> operation)
    : messenger_(&messenger), operation_(std::move(operation)) {}

Request::Request(Request&& other) noexcept = default;

Request::~Request() {
  if (!operation_ || waited_) return;
  if (std::uncaught_exceptions() == 0) {
    messenger_->host().fail_if_it_throws([this] { wait(); });
  }
  while (!operation_->done) {
    try {
      messenger_->withdraw(*operation_);
    } catch (const std::exception&) {
      continue;  // Another message has failed too, and the first exception says more.
    }
  }
}

Status Request::wait() {
  messenger_->wait(*operation_);
  waited_ = true;
  const Status& status = operation_->status;
  if (status.bytes <= operation_->memory.bytes) return status;
  throw std::invalid_argument(
      fmt::format("the message from rank {} with tag {} has {} bytes, and its receive room for {}",
                  status.rank, status.tag, status.bytes, operation_->memory.bytes));
}

bool Request::test() { return messenger_->test(*operation_); }

Messages::Messages(Rank& rank) : messenger_(rank.parts_->messenger.get()) {
  if (messenger_ != nullptr) return;
  rank.parts_->messenger = std::make_unique<Messenger>(rank.host_, rank.ni());
  messenger_ = rank.parts_->messenger.get();
  rank.meet();
}

Request Messages::start_send(unsigned to, std::uint64_t tag, Span data) {
  require_rank(to, messenger_->host().job().ranks);
  if (tag == kAnyTag) throw std::invalid_argument("only a receive can have kAnyTag");
  auto send = std::make_unique<Operation>(Operation{true, data, {to, tag, data.bytes}});
  messenger_->send(*send);
  return {*messenger_, std::move(send)};
}

Request Messages::start_receive(unsigned from, std::uint64_t tag, Span room) {
  if (from != kAnyRank) require_rank(from, messenger_->host().job().ranks);
  auto receive = std::make_unique<Operation>(Operation{false, room, {from, tag}});
  messenger_->receive(*receive);
  Request request(*messenger_, std::move(receive));
  messenger_->progress();  // A message that was waiting is pulled at once.
  return request;
}

}  // namespace star::workload
