#pragma once

#include <star_workload/messages.h>

#include <cstdint>
#include <list>
#include <memory>
#include <vector>

#include "star/support/ring.h"

#include "platform/workloads/fiber_host.h"

namespace star::workload {

struct Parcel;

struct Operation {
  bool sends = false;
  Span memory;
  Status status;  ///< Until it is done, what was asked for.
  bool done = false;
  ptl_handle_me_t entry = PTL_INVALID_HANDLE;  ///< Of a receive, as is the next.
  ptl_handle_md_t sink = PTL_INVALID_HANDLE;
  Parcel* parcel = nullptr;  ///< Of a long send.
};

/// A message's data, where its receiver can pull it. Those for short messages are used again.
struct Parcel {
  std::uint64_t key = 0;
  std::vector<std::uint8_t> copy;
  ptl_handle_md_t source = PTL_INVALID_HANDLE;
  ptl_handle_me_t entry = PTL_INVALID_HANDLE;
  Operation* long_send = nullptr;
  Status status;
  bool acked = false;
  bool taken = false;
  std::list<Parcel>::iterator place;
};

/// A rank's tagged messages. Each is put at once. If no receive is waiting, only its header stays
/// at the receiver, which pulls the data later: so no number of early messages overruns a buffer.
class Messenger {
 public:
  Messenger(FiberHost& host, ptl_handle_ni_t ni);

  /// An operation must stay where it is until it is done.
  void send(Operation& operation);
  void receive(Operation& operation) const;

  /// Handles the events that have come.
  void progress();

  void wait(const Operation& operation);
  bool test(const Operation& operation);

  /// Ends it without waiting for another rank's host.
  void withdraw(Operation& operation);

  /// Waits until all messages have been taken.
  void finish();

  FiberHost& host() const { return host_; }

 private:
  Parcel& pack(const Operation& send);
  void expose(Parcel& parcel, Span memory);
  void settle(Parcel& parcel);
  void pull(Operation& receive, const ptl_event_t& event) const;
  ptl_event_t take_event();
  void await_event();
  void handle(const ptl_event_t& event);

  FiberHost& host_;
  const ptl_handle_ni_t ni_;
  ptl_handle_eq_t queue_ = PTL_EQ_NONE;
  Ring<ptl_event_t> events_;  ///< Moved here as they land, so that the queue cannot overflow.
  std::uint64_t unhandled_ = 0;
  std::list<Parcel> under_way_;
  std::list<Parcel> spare_;
  std::uint64_t next_key_ = 0;
};

}  // namespace star::workload
