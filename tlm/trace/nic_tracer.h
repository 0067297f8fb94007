#pragma once

#include <memory>

#include "star/fabric/fabric.h"
#include "star/nic/nic.h"
#include "star/trace/waveform.h"

namespace star {

/// Draws a NIC's units, as `node3.nic.tx.kind`, for as long as it lives.
class NicTracer : private NicProbe {
 public:
  /// `fabric` is the one that shares the waveform.
  NicTracer(Nic& nic, const Fabric& fabric, Waveform& waveform);
  NicTracer(const NicTracer&) = delete;
  NicTracer& operator=(const NicTracer&) = delete;
  ~NicTracer() override;

 private:
  struct Wires;

  Time now();

  void decoded(const Command* command, unsigned process, Busy busy) override;
  void crossed(Crossing what, std::size_t bytes, Busy busy) override;
  void sent(const Packet& packet) override;
  void received(const Packet& packet) override;
  void matched(Matcher by, unsigned core, bool is_message, std::uint64_t walked,
               Busy busy) override;
  void combined(ptl_op_t operation, std::size_t bytes, Busy busy) override;
  void posted(ptl_handle_eq_t eq, const ptl_event_t& event) override;
  void counted(ptl_handle_ct_t ct, const ptl_ct_event_t& value) override;
  void triggers_changed(unsigned waiting) override;

  Nic& nic_;
  const Fabric& fabric_;
  Waveform& waveform_;
  std::unique_ptr<Wires> wires_;
};

}  // namespace star
