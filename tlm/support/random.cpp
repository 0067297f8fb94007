#include "star/support/random.h"

#include <random>
#include <vector>

namespace star {

RandomStream::RandomStream(std::uint64_t seed, std::string_view name) {
  std::vector<std::uint32_t> key(name.begin(), name.end());
  key.push_back(static_cast<std::uint32_t>(seed));
  key.push_back(static_cast<std::uint32_t>(seed >> 32));
  std::seed_seq sequence(key.begin(), key.end());
  engine_.seed(sequence);
}

}  // namespace star
