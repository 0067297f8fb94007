#pragma once

#include <cstdint>
#include <vector>

#include "star/message/package.h"

namespace star {

/// So that 16 bits tell the queues of a plane apart.
inline constexpr unsigned kMaxRouterPorts = (1U << 16) / kMaxVcs;

/// Routing that a table of intervals cannot hold: it offers several outputs, or changes VCs.
///
/// A packet's VC is its endpoint's VC plus its layer times the number of those. It enters and
/// leaves the fabric on layer 0.
class Routing {
 public:
  /// How a router picks among the choices.
  enum class Selection : std::uint8_t {
    kFixed,     ///< By key(), among the minimal ones.
    kRandom,    ///< By weight.
    kAdaptive,  ///< The least loaded minimal one, or a random other if that is worth its length.
  };

  /// Where a packet's first message is.
  struct Position {
    unsigned router;
    unsigned input;
    unsigned layer;
  };

  struct Choice {
    unsigned port;
    unsigned layer = 0;
    unsigned weight = 1;
    bool minimal = true;
    unsigned hops = 1;  ///< Matters only beside choices that are not minimal.
  };
  using Choices = std::vector<Choice>;

  Routing(unsigned layer_count, Selection how) : layers(layer_count), selection(how) {}
  virtual ~Routing() = default;

  /// Appends the ways on; none for no route.
  virtual void list(const Position& at, NodeId destination, Choices& choices) const = 0;

  /// A later destination, before which all have the choices of this one. The further, the quicker a
  /// large fabric is checked.
  virtual NodeId alike_until(const Position& /*at*/, NodeId destination) const {
    return destination + 1;
  }

  /// Counted off against the choices' weights, round and round.
  virtual std::uint32_t key(const Position& /*at*/, NodeId destination) const {
    return destination;
  }

  /// Whether the nodes of one router may have different choices before their last hop.
  virtual bool tells_nodes_apart() const { return false; }

  /// Whether a packet that other routing has sent this way may go on.
  virtual bool allows_turn(unsigned /*router*/, unsigned /*input*/, unsigned /*output*/) const {
    return true;
  }

  const unsigned layers;
  const Selection selection;
};

}  // namespace star
