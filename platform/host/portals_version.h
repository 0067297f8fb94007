#pragma once

#include <string_view>

namespace star {

/// Whether a string table of an ELF file shows that it was linked against a Portals library, but
/// not against ours. See driver/exports.map.
inline bool needs_other_portals(std::string_view names) {
  using namespace std::string_view_literals;
  return names.find("PtlInit\0"sv) != std::string_view::npos &&
         names.find("STARVP_1"sv) == std::string_view::npos;
}

inline constexpr const char* kOtherPortals =
    "it was linked against another Portals library, whose constants and layouts differ; build it "
    "again with starvp-cc, or with starvp's portals4.h and libportals";

}  // namespace star
