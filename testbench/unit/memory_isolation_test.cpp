#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "testbench/unit/memory_rig.h"

namespace star::memory {
namespace {

/// A system whose task memories hold a program, and a node that obeys no rule.
struct LoadedRig : Rig {
  explicit LoadedRig(std::uint64_t seed)
      : Rig(tree(kOnChip), quick_timeout()), random(seed, "rogue") {
    for (const NodeId node : {kPem, kMemory}) load(node, 0, random_bytes(random, 1024));
    loaded = task_memories();
  }

  static Config quick_timeout() {
    Config config = roles();
    config.data.size = 1 << 14;
    config.timeout = 3000;
    return config;
  }

  std::vector<Storage::Pages> task_memories() {
    return {system.task_memory(kPem).storage().pages(),
            system.task_memory(kMemory).storage().pages()};
  }

  /// A perfect piece of a task load, or a perfect request.
  Messages sound_packet(bool is_load) {
    const NodeId to = random.chance(0.5) ? kPem : kMemory;
    const std::uint32_t address = random.below(1024);
    const std::uint32_t length = 8 + random.below(kPieceBytes - 8);
    const unsigned tag = random.below(4);
    if (!is_load) {
      const Request request{kBareNode, tag, contiguous(random.chance(0.5), address, length)};
      return data_port.make_packet(to, Way::kOut, request.pack());
    }
    const Header header{kBareNode, tag, Status::kOk, 0, address, length};
    return data_port.make_packet(to, Way::kOut, header.pack(), random_bytes(random, length));
  }

  /// The first is a perfect load. The others have anything from no bit to all bits changed.
  std::vector<Messages> arbitrary_packets() {
    std::vector<Messages> packets = {sound_packet(true)};
    while (packets.size() < 40) {
      Messages& packet = packets.emplace_back(sound_packet(random.chance(0.7)));
      if (random.chance(0.1)) packet.resize(1 + random.below(80), packet.back());
      const double damage = random.unit() * random.below(2);
      for (Package& package : packet) {
        if (random.chance(damage)) package.payload = {random.bits(), random.bits()};
        if (random.chance(damage)) package.payload.high ^= std::uint64_t{1} << random.below(64);
        if (random.chance(damage)) package.extension = random.below(1U << kExtensionBits);
        if (random.chance(damage)) package.context.bits ^= 1U << random.below(kContextBits);
        if (random.chance(damage / 4)) package.context.bits = random.bits();
      }
    }
    return packets;
  }

  void send_all(Port& port, const std::vector<Messages>& packets) {
    for (const Messages& packet : packets) {
      const auto way = static_cast<Way>(kDefaultLayout.vc.of(packet[0].context) % kVcs);
      port.send(random.below(port.channels()), way, packet);
    }
    fabric.work_until(kNever);
  }

  RandomStream random;
  std::vector<Storage::Pages> loaded;
  Port data_port{system.lanes(), kBareNode, Channels::kData};
  Port request_port{system.lanes(), kBareNode, Channels::kRequest};
  Port task_port{system.lanes(), kBareNode, Channels::kTask};
};

RC_GTEST_PROP(TaskMemory, IsChangedByTheTaskChannelAndNoOther, ()) {
  LoadedRig rig(*rc::gen::arbitrary<std::uint64_t>());
  const std::vector<Messages> packets = rig.arbitrary_packets();
  for (Port* port : {&rig.data_port, &rig.request_port}) {
    const std::uint64_t delivered = rig.system.counts().delivered;
    rig.send_all(*port, packets);
    RC_ASSERT(rig.system.counts().delivered > delivered);
    RC_ASSERT(rig.task_memories() == rig.loaded);
  }
  rig.send_all(rig.task_port, packets);
  RC_ASSERT(rig.task_memories() != rig.loaded);
}

RC_GTEST_PROP(TaskMemory, IsOutOfTheDataPortalsReach, ()) {
  LoadedRig rig(*rc::gen::arbitrary<std::uint64_t>());
  RandomStream& random = rig.random;
  Requester& portal = rig.system.requester(kGateway);
  const std::uint64_t task_messages = rig.system.counts().task_messages;
  const auto any_number = [&](std::uint32_t usual) {
    return random.chance(0.8) ? random.below(usual) : random.bits() >> random.below(64);
  };

  unsigned open = 0;
  const auto start = [&](NodeId node, const Access& access, const Bytes& data) {
    if (portal.start(node, access, data, [&](auto&&...) { --open; }) == Status::kOk) ++open;
  };
  start(kMemory, contiguous(true, 0, 1024), random_bytes(random, 1024));
  const std::vector<Messages> packets = rig.arbitrary_packets();
  for (const Messages& packet : packets) {
    portal.forward(any_number(rig.fabric.config().link.channels()), packet);
    Access access{random.chance(0.7), static_cast<Pattern>(random.below(4)), any_number(1024)};
    access.count = any_number(100) % 10'000;
    access.element = 1U << random.below(6);
    access.stride = any_number(64);
    access.list = any_number(1 << 14);
    start(random.chance(0.7) ? kMemory : any_number(8), access,
          random_bytes(random, access.write ? access.bytes() : 0));
    rig.fabric.advance_to(rig.fabric.now() + random.below(60));
  }
  rig.fabric.work_until(kNever);
  RC_ASSERT(open == 0U);
  RC_ASSERT(!rig.data().pages().empty());
  RC_ASSERT(rig.system.counts().task_messages == task_messages);
  RC_ASSERT(rig.task_memories() == rig.loaded);

  RC_ASSERT(rig.load(kPem, 0, random_bytes(random, 16)).status == Status::kOk);
  RC_ASSERT(rig.task_memories() != rig.loaded);
}

TEST(DataPortal, ForwardsOnDataChannelsWithAContextOfItsOwn) {
  Rig rig(tree(2, 2, 3));
  Messages heard;
  rig.system.requester(kPem).on_forwarded = [&](const Messages& packet) { heard = packet; };
  Requester& portal = rig.system.requester(kGateway);
  const ContextLayout& layout = kDefaultLayout;
  const std::uint32_t kept = layout.destination.place(kPem) | layout.place_program(5);
  const Messages packet = {{{1, 2}, {kept | layout.vc.place(2) | layout.last.mask()}, 3},
                           {{4, 5}, {}, 6}};

  EXPECT_EQ(portal.forward(rig.fabric.config().link.task_channel(), packet), Status::kMalformed);
  EXPECT_EQ(portal.forward(0, {packet[1]}), Status::kWrongNode);
  for (unsigned n = 0; n < Requester::kMaxForwarded; ++n) {
    EXPECT_EQ(portal.forward(1, packet), Status::kOk);
  }
  EXPECT_EQ(portal.forward(1, packet), Status::kBusy);
  rig.fabric.work_until(kNever);
  const std::uint32_t valid = layout.valid.mask();
  EXPECT_EQ(heard,
            (Messages{{{1, 2}, {kept | valid | layout.first.mask()}, 3},
                      {{4, 5}, {layout.destination.place(kPem) | valid | layout.last.mask()}, 6}}));
}

}  // namespace
}  // namespace star::memory
