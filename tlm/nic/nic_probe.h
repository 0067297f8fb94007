#pragma once

#include <cstddef>
#include <cstdint>

#include "star/message/packet.h"
#include "star/nic/command.h"
#include "star/support/probe_slot.h"
#include "star/support/time.h"

namespace star {

struct MessageHeader;

/// Watches a NIC's units. It is called at the agenda's time; a unit's work may start later.
class NicProbe {
 public:
  struct Busy {
    Time from;
    Time until;
  };

  enum class Crossing : std::uint8_t { kCommand, kRead, kWrite, kNotice };
  enum class Matcher : std::uint8_t { kCore, kFastPath, kHost };

  static constexpr bool is_inward(Crossing what) {
    return what == Crossing::kCommand || what == Crossing::kRead;
  }

  virtual ~NicProbe() = default;

  /// A triggered operation has no command.
  virtual void decoded(const Command* command, unsigned process, Busy busy) = 0;
  virtual void crossed(Crossing what, std::size_t bytes, Busy busy) = 0;
  virtual void sent(const Packet& packet) = 0;
  virtual void received(const Packet& packet) = 0;
  virtual void matched(Matcher by, unsigned core, bool is_message, std::uint64_t walked,
                       Busy busy) = 0;
  virtual void combined(ptl_op_t operation, std::size_t bytes, Busy busy) = 0;
  virtual void posted(ptl_handle_eq_t eq, const ptl_event_t& event) = 0;
  virtual void counted(ptl_handle_ct_t ct, const ptl_ct_event_t& value) = 0;
  virtual void triggers_changed(unsigned waiting) = 0;

  /// A command, or a trigger, has started this message.
  virtual void started(NodeId /*peer*/, const MessageHeader& /*request*/) {}

  /// A message has landed. The events and counts that follow are its own, until a call with null.
  virtual void landing(NodeId /*source*/, const MessageHeader* /*message*/) {}
};

}  // namespace star
