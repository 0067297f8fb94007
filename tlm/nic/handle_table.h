#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <utility>

#include "star/nic/command.h"

namespace star {

/// The live objects of one kind on one NI. Serial numbers run on, also when the NI is closed and
/// opened again, so a stale handle names nothing until 2^27 more objects have been made.
template <typename T>
class HandleTable {
 public:
  HandleTable(HandleKind kind, unsigned ni_kind) : base_(make_handle(kind, ni_kind, 0)) {}

  bool full(int limit) const { return objects_.size() >= static_cast<std::size_t>(limit); }

  ptl_handle_any_t add(std::shared_ptr<T> object) {
    // The highest serial is left out: PTL_EQ_NONE and PTL_CT_NONE have it.
    constexpr std::uint32_t kSerials = (1U << kSerialBits) - 1;
    do {
      serial_ = (serial_ + 1) % kSerials;
    } while (objects_.count(base_ | serial_) != 0);
    objects_.emplace(base_ | serial_, std::move(object));
    return base_ | serial_;
  }

  /// Null for a handle that is stale, or of another kind or NI. The reference lasts as long as
  /// the handle.
  const std::shared_ptr<T>& find(ptl_handle_any_t handle) const {
    const auto found = objects_.find(handle);
    return found == objects_.end() ? kNone : found->second;
  }

  bool remove(ptl_handle_any_t handle) { return objects_.erase(handle) != 0; }
  void clear() { objects_.clear(); }

 private:
  inline static const std::shared_ptr<T> kNone;

  ptl_handle_any_t base_;
  std::uint32_t serial_ = 0;
  std::unordered_map<ptl_handle_any_t, std::shared_ptr<T>> objects_;
};

/// A return code, with what the call gives back.
struct Outcome {
  int status = PTL_OK;
  std::uint64_t value = 0;
};

constexpr Outcome valid_if(bool valid) { return {valid ? PTL_OK : PTL_ARG_INVALID}; }

constexpr bool has(unsigned options, unsigned flag) { return (options & flag) != 0; }

}  // namespace star
