#pragma once

#include <unordered_map>

#include "star/message/package.h"

namespace star {

/// What a unit keeps for each peer that it has dealt with. The items never move.
template <typename T>
class ByPeer {
 public:
  /// Makes it, if it is new. The same peer is mostly asked for several times in a row.
  T& operator[](NodeId peer) {
    if (peer != latest_peer_) latest_ = &items_[latest_peer_ = peer];
    return *latest_;
  }

  /// Null if there is none.
  const T* find(NodeId peer) const {
    const auto found = items_.find(peer);
    return found == items_.end() ? nullptr : &found->second;
  }

 private:
  std::unordered_map<NodeId, T> items_;
  NodeId latest_peer_ = ~NodeId{0};
  T* latest_ = nullptr;
};

}  // namespace star
