#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "testbench/unit/memory_rig.h"

namespace star::memory {
namespace {

constexpr std::uint64_t kSpan = 1 << 16;

/// Gives an access within kSpan, with no element twice, and where its elements are.
std::pair<Access, std::vector<std::uint64_t>> random_access(RandomStream& random, Storage& memory) {
  Access access{random.chance(0.5), static_cast<Pattern>(random.below(4)),
                kSpan / 2 + random.below(99)};
  access.element = 1U << random.below(5);
  access.count = 1 + random.below(access.pattern == Pattern::kShortIndexed ? 4 : 600);
  access.stride = std::int64_t{access.element + random.below(20)} * (random.chance(0.5) ? 1 : -1);
  access.list = kSpan + random.below(99);
  const Index start = random.below(1024);
  std::vector<std::uint64_t> places;
  for (std::int64_t n = 0; n < access.count; ++n) {
    const Index index = (start + n * 77) % 1024;
    memory.write(access.list + 4 * n, &index, 4);
    if (n < kShortIndices) access.indices[n] = index;
    std::int64_t offset = index * access.element;
    if (access.pattern == Pattern::kContiguous) offset = n * access.element;
    if (access.pattern == Pattern::kStrided) offset = n * access.stride;
    places.push_back(access.address + offset);
  }
  return {access, places};
}

RC_GTEST_PROP(Transfers, MoveJustTheElementsThatOneRequestNames, ()) {
  RandomStream random(*rc::gen::arbitrary<std::uint64_t>(), "transfers");
  FabricConfig network = tree(2, 1 + random.below(4));
  if (random.chance(0.5)) {
    network.context = {{16, 16}, {3, 4}, {0, 1}, {1, 1}, {2, 1}};
  }
  Rig rig(network);
  Bytes expected = random_bytes(random, kSpan);
  rig.data().write(0, expected.data(), kSpan);
  const auto [access, places] = random_access(random, rig.data());

  Bytes elements = random_bytes(random, access.bytes());
  for (std::size_t byte = 0; byte < elements.size(); ++byte) {
    std::uint8_t& stored = expected.at(places[byte / access.element] + byte % access.element);
    if (access.write) stored = elements[byte];
    elements[byte] = stored;
  }
  const Rig::Outcome outcome = rig.transfer(access, access.write ? elements : Bytes());
  RC_ASSERT(outcome.status == Status::kOk);
  RC_ASSERT(outcome.data == (access.write ? Bytes() : elements));
  RC_ASSERT(peek(rig.data(), 0, kSpan) == expected);
  const Counts& counts = rig.system.counts();
  RC_ASSERT(counts.requests == 1U);
  RC_ASSERT(counts.addresses == access.count);
  RC_ASSERT(counts.delivered == counts.sent());
  RC_ASSERT(counts.task_messages + counts.refused + counts.strays == 0U);
}

TEST(Transfers, TakeTheirTimeFromTheController) {
  const auto took = [](const Access& access, Cycle latency, double bandwidth) {
    Config config = roles();
    config.data = {1 << 20, latency, bandwidth, 32};
    return Rig(tree(2, 16), config).transfer(access).took;
  };
  const Access word = contiguous(false, 0, 8);
  EXPECT_EQ(took(word, 150, 32e9) - took(word, 50, 32e9), 100U);
  Access listed = word;
  listed.pattern = Pattern::kIndexed;
  EXPECT_EQ(took(listed, 150, 32e9) - took(listed, 50, 32e9), 200U);

  // Halving the bandwidth adds a clock for each byte of the lines that are touched.
  for (const bool write : {false, true}) {
    Access access = contiguous(write, 0, 1 << 16);
    EXPECT_EQ(took(access, 50, 0.5e9) - took(access, 50, 1e9), 1U << 16);
    access.pattern = Pattern::kStrided;
    access.stride = 64;
    EXPECT_EQ(took(access, 50, 0.5e9) - took(access, 50, 1e9), access.count * 32);
  }
}

TEST(Transfers, FillEveryDataChannelWhateverTheLatency) {
  Config config = roles();
  config.data.latency = 700;
  for (const bool write : {false, true}) {
    const auto took = [&](std::uint32_t bytes) {
      return static_cast<double>(
          Rig(tree(2, 4), config).transfer(contiguous(write, 0, bytes)).took);
    };
    EXPECT_NEAR((1 << 18) / (took(1 << 19) - took(1 << 18)), 4 * 16 * 32.0 / 33, 0.5) << write;
  }
}

TEST(Transfers, CostNothingWhileIdle) {
  Rig rig;
  rig.transfer(contiguous(true, 0, 4096));
  EXPECT_EQ(rig.fabric.next_clock(), kNever);
  EXPECT_LT(rig.fabric.now(), 1000U);
}

TEST(Transfers, OutOfRangeAreRefusedByTheMemory) {
  Rig rig;
  const std::uint64_t size = roles().data.size;
  const Index far = size / 8;
  rig.data().write(400, &far, sizeof far);
  const std::vector<Access> accesses = {
      {false, Pattern::kContiguous, size - 8, 2},
      {false, Pattern::kStrided, 64, 3, 8, -40},
      {false, Pattern::kStrided, 0, kMaxCount, 8, (std::int64_t{1} << 39) - 1},
      {false, Pattern::kIndexed, 4096, 2, 8, 0, size - 4},
      {false, Pattern::kIndexed, 4096, 200, 8, 0, 0},
      {false, Pattern::kShortIndexed, size - 64, 2, 8, 0, 0, {0, 8}}};
  for (const bool write : {false, true}) {
    for (Access access : accesses) {
      access.write = write;
      EXPECT_EQ(rig.transfer(access).status, Status::kOutOfRange);
    }
  }
  EXPECT_EQ(rig.system.counts().refused, 2 * accesses.size());
  EXPECT_EQ(rig.transfer(contiguous(true, size - 8, 8)).status, Status::kOk);
}

TEST(Transfers, ThatCannotBeAskedForAreRefusedAtOnce) {
  Config config = roles();
  config.window = 1;
  Rig rig(tree(), config);
  for (const Access& access : std::vector<Access>{{false, Pattern::kContiguous, kMaxSize},
                                                  {false, Pattern::kContiguous, 0, 0},
                                                  {false, Pattern::kContiguous, 0, kMaxCount + 1},
                                                  {false, Pattern::kContiguous, 0, 1, 3},
                                                  {false, Pattern::kShortIndexed, 0, 5}}) {
    EXPECT_EQ(rig.transfer(access).status, Status::kMalformed);
  }
  const Access word = contiguous(true, 0, 8);
  EXPECT_EQ(rig.transfer(word, Bytes(9)).status, Status::kMalformed);
  EXPECT_EQ(rig.transfer(word, {}, kGateway).status, Status::kWrongNode);
  EXPECT_EQ(rig.system.counts().sent(), 0U);
  rig.system.requester(kPem).start(kMemory, word, Bytes(8), [](auto&&...) {});
  EXPECT_EQ(rig.transfer(word).status, Status::kBusy);
  EXPECT_EQ(rig.system.counts().refused, 8U);
}

TEST(Transfers, MalformedOrAbandonedAreAnsweredAndFreeTheirSlot) {
  Config config = roles();
  config.slots = 1;
  config.timeout = 2000;
  Rig rig(tree(), config);
  Port port(rig.system.lanes(), kBareNode, Channels::kRequest);
  std::vector<Status> replies;
  port.sink(Way::kBack, [&](const Messages& packet) {
    replies.push_back(Header::unpack(packet).status);
    return true;
  });
  const Payload write = Request{kBareNode, 1, contiguous(true, 0, 8)}.pack();
  const auto send = [&](const Payload& payload, const Bytes& more = {}) {
    port.send(0, Way::kOut, port.make_packet(kMemory, Way::kOut, payload, more));
  };
  send({write.low | 1U << 31, write.high});
  send({write.low, write.high | 7U << 20});
  send(write, Bytes(1));
  send(Request{999, 1, {}}.pack());
  send(write);
  rig.fabric.work_until(kNever);
  EXPECT_EQ(replies, (std::vector{Status::kMalformed, Status::kMalformed, Status::kMalformed,
                                  Status::kGranted, Status::kTimedOut}));
  EXPECT_EQ(rig.system.counts().refused, 4U);
  EXPECT_EQ(rig.transfer(contiguous(true, 0, 8)).status, Status::kOk);
}

TEST(Transfers, OverDeadChannelsTimeOut) {
  FabricConfig network = tree(2, 1);
  network.link.ber = 0.05;
  Config config = roles();
  config.timeout = 2000;
  Rig rig(network, config);
  EXPECT_EQ(rig.transfer(contiguous(false, 0, 4096)).status, Status::kTimedOut);
  EXPECT_EQ(rig.transfer(contiguous(true, 0, 4096)).status, Status::kTimedOut);
  EXPECT_EQ(rig.load(kPem, 0, Bytes(4096)).status, Status::kTimedOut);
}

RC_GTEST_PROP(Transfers, NeverDeadlockOnScarceSlotsAndCredits, ()) {
  RandomStream random(*rc::gen::arbitrary<std::uint64_t>(), "crowd");
  FabricConfig network = tree(kOnChip, 1 + random.below(2));
  network.router.buffer = 1 + random.below(3);
  Config config{{0, 3, 5}, {1, 2, 4, 6, 7}, {}};
  config.slots = 1 + random.below(2);
  config.data.bandwidth = 4e9;
  Rig rig(network, config);
  unsigned open = 0;
  for (const NodeId pem : config.pems) {
    for (unsigned n = 0; n < 12; ++n, ++open) {
      const Access access = contiguous(random.chance(0.5), 0, 8 + 8 * random.below(200));
      rig.system.requester(pem).start(
          config.memories[random.below(3)], access, Bytes(access.write ? access.bytes() : 0),
          [&](Status status, const Bytes& /*data*/) { open -= status == Status::kOk ? 1 : 0; });
    }
  }
  rig.fabric.work_until(kNever);
  RC_ASSERT(open == 0U);
}

TEST(TaskLoads, ReachOnlyTaskMemoryAndOnlyByTheTaskChannel) {
  Rig rig;
  RandomStream random(1, "program");
  const Bytes program = random_bytes(random, 5001);
  for (const NodeId node : {kPem, kMemory}) {
    EXPECT_EQ(rig.load(node, 7, program).status, Status::kOk);
    EXPECT_EQ(peek(rig.system.task_memory(node).storage(), 7, program.size()), program);
  }
  EXPECT_TRUE(rig.data().pages().empty());
  EXPECT_EQ(rig.system.counts().task_messages, rig.system.counts().sent());
}

TEST(TaskLoads, ThatDoNotFitWriteNothing) {
  Rig rig;
  EXPECT_EQ(rig.load(kPem, roles().task.size - 2000, Bytes(2001, 1)).status, Status::kOutOfRange);
  EXPECT_EQ(rig.load(kPem, 0, {}).status, Status::kMalformed);
  EXPECT_EQ(rig.load(kBareNode, 0, Bytes(1)).status, Status::kWrongNode);
  EXPECT_TRUE(rig.system.task_memory(kPem).storage().pages().empty());
}

TEST(TaskLoads, TakeTheirTimeFromTheTaskController) {
  const auto took = [](Cycle latency, double bandwidth) {
    Config config = roles();
    config.task = {1 << 20, latency, bandwidth, 32};
    return Rig(tree(), config).load(kMemory, 0, Bytes(8192)).took;
  };
  EXPECT_EQ(took(110, 1e9) - took(10, 1e9), 100U);
  EXPECT_EQ(took(10, 0.5e9) - took(10, 1e9), 8192U);
}

TEST(MemoryConfig, RefusesANodeWithTwoRoles) {
  EXPECT_THROW(Rig(tree(), {{1}, {1}, {}}), std::invalid_argument);
  EXPECT_THROW(Rig(tree(), {{8}, {}, {}}), std::invalid_argument);
}

}  // namespace
}  // namespace star::memory
