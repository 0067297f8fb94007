#include "platform/cosim/rtl_registry.h"

#include <map>
#include <stdexcept>

namespace star {
namespace {

std::map<std::string, RtlFactory>& factories() {
  static std::map<std::string, RtlFactory> all;
  return all;
}

}  // namespace

bool register_rtl(const char* block, RtlFactory factory) {
  factories()[block] = factory;
  return true;
}

bool has_rtl(const std::string& block) { return factories().count(block) != 0; }

std::unique_ptr<RtlBlock> make_rtl(const std::string& block, std::uint64_t seed) {
  if (has_rtl(block)) return factories()[block](seed);
  std::string built;
  for (const auto& [name, factory] : factories()) built += (built.empty() ? "" : ", ") + name;
  throw std::invalid_argument("this program was built with no RTL for " + block + "; it has " +
                              (built.empty() ? "none" : built));
}

}  // namespace star
