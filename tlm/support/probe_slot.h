#pragma once

namespace star {

/// A pointer to what watches a block. A build with STAR_NO_PROBES has no test of it left, which is
/// what the cost of tracing that is off is measured against.
template <typename Probe>
class ProbeSlot {
 public:
  ProbeSlot& operator=(Probe* probe) {
    probe_ = probe;
    return *this;
  }

  // NOLINTNEXTLINE(google-explicit-constructor): it stands for a pointer.
  operator Probe*() const { return kEnabled ? probe_ : nullptr; }
  Probe* operator->() const { return probe_; }

 private:
#ifdef STAR_NO_PROBES
  static constexpr bool kEnabled = false;
#else
  static constexpr bool kEnabled = true;
#endif

  Probe* probe_ = nullptr;
};

}  // namespace star
