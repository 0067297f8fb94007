#include <star_workload/one_sided.h>

#include <exception>
#include <stdexcept>

#include <fmt/core.h>

#include "star/nic/addressing.h"

#include "platform/workloads/fiber_host.h"
#include "platform/workloads/portals_use.h"

namespace star::workload {
namespace {

constexpr const char* kFailure =
    "a transfer failed: no window had its key and room for it, its memory was not there, or its "
    "rank was out of reach";

std::uint64_t successes(const ptl_ct_event_t& count) {
  if (count.failure != 0) throw std::runtime_error(kFailure);
  return count.success;
}

}  // namespace

Counter::Counter(Rank& rank, const char* what, std::optional<std::uint64_t> key)
    : host_(rank.host_), what_(what), key_(key) {
  require(PtlCTAlloc(rank.ni(), &handle_), "a counter");
}

Counter::~Counter() { PtlCTFree(handle_); }

std::uint64_t Counter::value() const {
  ptl_ct_event_t count{};
  require(PtlCTGet(handle_, &count), "reading a counter");
  return successes(count);
}

void Counter::wait(std::uint64_t threshold) const {
  const FiberHost::Purpose purpose(host_, [this, threshold](std::uint64_t count) {
    return fmt::format("waits for {}{} to reach {}, from {}", what_,
                       key_ ? fmt::format(" {}", *key_) : "", threshold, count);
  });
  ptl_ct_event_t count{};
  require(PtlCTWait(handle_, threshold, &count), "a wait");
  successes(count);
}

void Counter::add(std::uint64_t amount, Trigger when) const {
  require(when.counter == PTL_CT_NONE
              ? PtlCTInc(handle_, {amount, 0})
              : PtlTriggeredCTInc(handle_, {amount, 0}, when.counter, when.threshold),
          "adding to a counter");
}

Window::Window(Rank& rank, std::uint64_t key, Span memory)
    : accesses_(rank, "the accesses to its window", key) {
  ptl_me_t entry = entry_over(memory, key,
                              PTL_ME_OP_PUT | PTL_ME_OP_GET | PTL_ME_NO_TRUNCATE |
                                  PTL_ME_EVENT_COMM_DISABLE | PTL_ME_EVENT_CT_COMM);
  entry.ct_handle = accesses_.handle();
  require(PtlMEAppend(rank.ni(), kWindowPortal, &entry, PTL_PRIORITY_LIST, nullptr, &entry_),
          "a window");
}

Window::~Window() { unlink(entry_); }

Buffer::Buffer(Rank& rank, Span memory, Completion completion)
    : rank_(rank),
      memory_(memory),
      ack_(completion == Completion::kAcked ? PTL_CT_ACK_REQ : PTL_NO_ACK_REQ),
      completions_(rank, "the complete transfers of a buffer") {
  const unsigned counted = ack_ == PTL_NO_ACK_REQ ? PTL_MD_EVENT_CT_SEND : PTL_MD_EVENT_CT_ACK;
  counted_ =
      bind(rank.ni(), memory, counted | PTL_MD_EVENT_CT_REPLY, PTL_EQ_NONE, completions_.handle());
  if (ack_ == PTL_NO_ACK_REQ) uncounted_ = bind(rank.ni(), memory, 0, PTL_EQ_NONE, PTL_CT_NONE);
}

Buffer::~Buffer() {
  if (std::uncaught_exceptions() == 0) {
    rank_.host_.fail_if_it_throws([this] { flush(); });
  } else if (!triggered_) {
    PtlCTWait(completions_.handle(), started_, nullptr);
  }
  PtlMDRelease(counted_);
  if (uncounted_ != PTL_INVALID_HANDLE) PtlMDRelease(uncounted_);
}

void Buffer::check(std::size_t offset, std::size_t bytes, const Remote& remote) const {
  require_rank(remote.rank, rank_.ranks());
  if (fits_within(offset, bytes, memory_.bytes)) return;
  throw std::invalid_argument(
      fmt::format("{} bytes at offset {} do not fit a buffer of {}", bytes, offset, memory_.bytes));
}

ptl_handle_md_t Buffer::source(std::size_t bytes, const Trigger& when) const {
  const bool done_at_once =
      ack_ == PTL_NO_ACK_REQ && bytes <= kInlineBytes && when.counter == PTL_CT_NONE;
  return done_at_once ? uncounted_ : counted_;
}

void Buffer::put(std::size_t offset, std::size_t bytes, Remote to, Trigger when) {
  check(offset, bytes, to);
  const ptl_handle_md_t md = source(bytes, when);
  const ptl_process_t target = logical_id(to.rank);
  require(
      when.counter == PTL_CT_NONE
          ? PtlPut(md, offset, bytes, ack_, target, kWindowPortal, to.key, to.offset, nullptr, 0)
          : PtlTriggeredPut(md, offset, bytes, ack_, target, kWindowPortal, to.key, to.offset,
                            nullptr, 0, when.counter, when.threshold),
      "a put");
  count(md, when);
}

void Buffer::get(std::size_t offset, std::size_t bytes, Remote from, Trigger when) {
  check(offset, bytes, from);
  const ptl_process_t target = logical_id(from.rank);
  require(
      when.counter == PTL_CT_NONE
          ? PtlGet(counted_, offset, bytes, target, kWindowPortal, from.key, from.offset, nullptr)
          : PtlTriggeredGet(counted_, offset, bytes, target, kWindowPortal, from.key, from.offset,
                            nullptr, when.counter, when.threshold),
      "a get");
  count(counted_, when);
}

void Buffer::atomic(std::size_t offset, std::size_t bytes, Remote to, ptl_op_t operation,
                    ptl_datatype_t type, Trigger when) {
  check(offset, bytes, to);
  const ptl_handle_md_t md = source(bytes, when);
  const ptl_process_t target = logical_id(to.rank);
  require(
      when.counter == PTL_CT_NONE
          ? PtlAtomic(md, offset, bytes, ack_, target, kWindowPortal, to.key, to.offset, nullptr, 0,
                      operation, type)
          : PtlTriggeredAtomic(md, offset, bytes, ack_, target, kWindowPortal, to.key, to.offset,
                               nullptr, 0, operation, type, when.counter, when.threshold),
      "an atomic");
  count(md, when);
}

void Buffer::count(ptl_handle_md_t md, const Trigger& when) {
  started_ += md == counted_;
  triggered_ |= when.counter != PTL_CT_NONE;
}

void Buffer::flush() {
  if (std::exchange(flushed_, started_) != started_) completions_.wait(started_);
}

}  // namespace star::workload
