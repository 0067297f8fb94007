#pragma once

#include <string_view>
#include <vector>

#include "star/channel/link_config.h"

#include "platform/config/value.h"

namespace star {

/// A setting of a link, which `link` has and each of its tiers may have.
struct LinkKey {
  std::string_view key;
  void (*read)(const Value& value, LinkConfig& link);
  bool of_tiers = true;

  std::string_view name() const { return key.substr(key.find('.') + 1); }
};

/// In the order in which they are read: the profile comes first, and the others change what it set.
const std::vector<LinkKey>& link_keys();

}  // namespace star
