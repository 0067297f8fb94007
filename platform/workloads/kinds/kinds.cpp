#include "platform/workloads/kinds/kinds.h"

#include <cstring>
#include <stdexcept>

#include <fmt/core.h>

#include "star/support/mix.h"

namespace star::workload {
namespace {

constexpr std::uint64_t kLargestSize = 1U << 30;
constexpr std::uint64_t kMostIterations = 1'000'000'000'000;

/// Calls `visit(place, word, bytes)` for each word of the data, of which the last may be short.
template <typename Visit>
void walk_words(Span data, const Mark& mark, Visit&& visit) {
  constexpr std::uint64_t kOddStep = 0x9e3779b97f4a7c15;
  std::uint64_t word =
      mix_bits(mix_bits(mark.iteration + kOddStep) + (mark.detail << 32 | mark.sender));
  auto* place = static_cast<std::uint8_t*>(data.data);
  std::size_t left = data.bytes;
  for (; left >= sizeof(word); left -= sizeof(word), place += sizeof(word), word += kOddStep) {
    visit(place, word, sizeof(word));
  }
  if (left != 0) visit(place, word, left);
}

}  // namespace

Loop::Loop(Settings& settings, std::uint64_t usual_size, std::uint64_t usual_iterations,
           std::uint64_t unit)
    : size(settings.size("size", usual_size, unit, kLargestSize, unit)),
      iterations(settings.integer("iterations", usual_iterations, 0, kMostIterations)),
      compute(settings.time("compute", 0)) {}

void fill(Span data, const Mark& mark) {
  walk_words(data, mark, [](std::uint8_t* place, std::uint64_t word, std::size_t bytes) {
    std::memcpy(place, &word, bytes);
  });
}

void check(Span data, const Mark& mark) {
  walk_words(data, mark, [&](const std::uint8_t* place, std::uint64_t word, std::size_t bytes) {
    if (std::memcmp(place, &word, bytes) == 0) return;
    throw std::runtime_error(
        fmt::format("the data from rank {} in iteration {} is wrong in the word at byte {}",
                    mark.sender, mark.iteration, place - static_cast<std::uint8_t*>(data.data)));
  });
}

}  // namespace star::workload
