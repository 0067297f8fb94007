#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "star/channel/links.h"
#include "star/fabric/fabric_config.h"
#include "star/fabric/port_map.h"
#include "star/support/parcel.h"

namespace star {

/// The links between one partition of a fabric and the others.
///
/// They are kinds of their own, and each of their ends is wired back to itself. So what they send
/// collects on those kinds' delay lines at no extra cost. Before any of it is due, it is swapped
/// for what the far ends have sent.
class Border {
 public:
  /// All three must outlive it.
  Border(const FabricConfig& config, const PortMap& ports, Links& links);
  Border(const Border&) = delete;
  Border& operator=(const Border&) = delete;
  ~Border();

  /// The fewest clocks in which anything crosses any border of the fabric; kNever with none.
  Cycle lookahead() const { return lookahead_; }

  /// Takes what was sent in the clocks before `now`. Gives the first clock in which any is due.
  Cycle collect(Cycle now);
  void pack(unsigned to, Parcel& parcel);

  void unpack(Parcel& parcel);
  /// Puts all that has come on its way. Gives the clock after the last package in it arrives.
  Cycle deliver();

 private:
  struct FarEnd {
    std::uint32_t partition = 0;
    PortId port = 0;
  };
  class AnyLine;
  template <typename Item>
  class Line;

  void find_far_ends(const FabricConfig& config, const PortMap& ports);
  template <typename Visit>
  void visit_lines(Visit&& visit);

  Links& links_;
  const ContextLayout layout_;
  const unsigned first_kind_;
  const std::vector<LinkTiming> timings_;  ///< Of the kinds from `first_kind_` on.
  Cycle lookahead_ = kNever;
  std::vector<FarEnd> far_ends_;  ///< By port.
  std::vector<std::unique_ptr<AnyLine>> lines_;
};

}  // namespace star
