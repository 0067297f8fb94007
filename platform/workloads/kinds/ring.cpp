// All ranks at once send to the next, and receive from the one before.

#include "platform/workloads/kinds/kinds.h"

namespace star::workload {

Body prepare_ring(Settings& settings) {
  const Loop loop(settings, 1024, 100);
  return [=](Rank& rank) {
    const unsigned next = (rank.id() + 1) % rank.ranks();
    const unsigned before = (rank.id() + rank.ranks() - 1) % rank.ranks();
    Data out(loop.size);
    Data in(loop.size);
    Messages messages(rank);
    loop.run(rank, [&](std::uint64_t iteration) {
      Request receive = messages.start_receive(before, iteration, in);
      fill(out, {rank.id(), iteration});
      messages.send(next, iteration, out);
      receive.wait();
      check(in, {before, iteration});
    });
  };
}

}  // namespace star::workload
