#pragma once

#include <cstdint>

#include "star/message/message.h"
#include "star/support/time.h"

namespace star {

/// A message, or a link word, as its bits enter a channel's fibers. A clock with no slot stands for
/// an idle message and a link word that bring nothing new.
struct FiberSlot {
  static constexpr std::uint64_t kNoLinkWord = ~std::uint64_t{0};

  Cycle entered = 0;
  std::uint64_t link_word = kNoLinkWord;  ///< If there is one, there is no message.
  Message message;
  Message errors;  ///< Which bits of `message` were hit. Only the statistics look at this.
};

}  // namespace star
