// The ranks form a grid that wraps round, and each puts a face to each of its neighbours.

#include <cmath>
#include <deque>

#include "platform/workloads/kinds/kinds.h"

namespace star::workload {
namespace {

/// For each dimension, the one below and the one above. The grid is about as square as can be.
std::vector<unsigned> neighbours_of(const Rank& rank, unsigned dimensions) {
  std::vector<unsigned> neighbours;
  for (unsigned left = rank.ranks(), stride = 1; dimensions != 0; --dimensions) {
    auto side = static_cast<unsigned>(std::lround(std::pow(left, 1.0 / dimensions)));
    while (left % side != 0) --side;
    const unsigned place = rank.id() / stride % side;
    for (const unsigned step : {side - 1, 1U}) {
      if (side > 1)
        neighbours.push_back(rank.id() - place * stride + (place + step) % side * stride);
    }
    left /= side;
    stride *= side;
  }
  return neighbours;
}

}  // namespace

Body prepare_halo(Settings& settings) {
  const Loop loop(settings, 8192, 10);
  const auto dimensions = static_cast<unsigned>(settings.integer("dimensions", 3, 1, 8));
  return [=](Rank& rank) {
    const std::vector<unsigned> neighbours = neighbours_of(rank, dimensions);
    const std::size_t faces = neighbours.size();
    // A neighbour can be one iteration ahead, so each face has two halos that take turns.
    Data out(faces * loop.size);
    Data halos(2 * out.size());
    std::deque<Window> windows;
    for (std::size_t face = 0; face < faces; ++face) {
      windows.emplace_back(rank, face, part_of(halos, face, 2 * loop.size));
    }
    Buffer buffer(rank, out);
    rank.meet();
    loop.run(rank, [&](std::uint64_t iteration) {
      const std::size_t turn = iteration % 2;
      for (std::size_t face = 0; face < faces; ++face) {
        fill(part_of(out, face, loop.size), {rank.id(), iteration, face});
        buffer.put(face * loop.size, loop.size, {neighbours[face], face ^ 1, turn * loop.size});
      }
      for (std::size_t face = 0; face < faces; ++face) {
        windows[face].accesses().wait(iteration + 1);
        check(part_of(halos, 2 * face + turn, loop.size), {neighbours[face], iteration, face ^ 1});
      }
      buffer.flush();
    });
  };
}

}  // namespace star::workload
