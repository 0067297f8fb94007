// In step n, each rank sends to the one n places on, and receives from the one n places back.

#include <algorithm>
#include <deque>

#include "platform/workloads/kinds/kinds.h"

namespace star::workload {

Body prepare_all_to_all(Settings& settings) {
  const Loop loop(settings, 1024, 1);
  const auto at_once = static_cast<unsigned>(settings.integer("at_once", 8, 1, 1U << 16));
  return [=](Rank& rank) {
    const unsigned ranks = rank.ranks();
    const auto to = [&](unsigned step) { return (rank.id() + step) % ranks; };
    const auto from = [&](unsigned step) { return to(ranks - step); };
    Data out(loop.size * std::min(at_once, ranks));
    Data in(out.size());
    Messages messages(rank);
    loop.run(rank, [&](std::uint64_t iteration) {
      for (unsigned first = 1; first < ranks; first += at_once) {
        const unsigned steps = std::min(at_once, ranks - first);
        std::deque<Request> requests;
        for (unsigned n = 0; n < steps; ++n) {
          requests.push_back(
              messages.start_receive(from(first + n), iteration, part_of(in, n, loop.size)));
        }
        for (unsigned n = 0; n < steps; ++n) {
          const Span block = part_of(out, n, loop.size);
          fill(block, {rank.id(), iteration, to(first + n)});
          requests.push_back(messages.start_send(to(first + n), iteration, block));
        }
        for (Request& request : requests) request.wait();
        for (unsigned n = 0; n < steps; ++n) {
          check(part_of(in, n, loop.size), {from(first + n), iteration, rank.id()});
        }
      }
    });
  };
}

}  // namespace star::workload
