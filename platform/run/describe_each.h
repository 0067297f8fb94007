#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace star {

/// Lines such as "rank 3 waits...", with one line for a long run of hosts that do the same thing.
std::vector<std::string> describe_each(std::string_view noun, std::size_t count,
                                       const std::function<std::string(std::size_t)>& doing_of);

}  // namespace star
