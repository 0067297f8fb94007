#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "star/memory/memory_system.h"
#include "star/support/random.h"

#include "testbench/unit/fabric_rig.h"

namespace star::memory {

// In a tree of 8 nodes, each path to the memory crosses the root.
constexpr NodeId kGateway = 0;
constexpr NodeId kPem = 1;
constexpr NodeId kBareNode = 2;
constexpr NodeId kMemory = 6;

inline FabricConfig tree(double metres = 2, unsigned data_channels = 2, unsigned vcs = kVcs) {
  FabricConfig config = small_fabric(make_binary_tree(8), metres);
  config.link.data_channels = data_channels;
  config.router.vcs = vcs;
  return config;
}

inline Config roles() { return {{kMemory}, {kPem}, {kGateway}}; }

inline Bytes random_bytes(RandomStream& random, std::size_t length) {
  Bytes bytes(length);
  std::generate(bytes.begin(), bytes.end(), [&] { return random.below(256); });
  return bytes;
}

inline Bytes peek(const Storage& storage, std::uint64_t address, std::size_t length) {
  Bytes bytes(length);
  storage.read(address, bytes.data(), length);
  return bytes;
}

inline Access contiguous(bool write, std::uint64_t address, std::uint32_t bytes) {
  return {write, Pattern::kContiguous, address, bytes / 8};
}

/// A memory system with no SystemC.
struct Rig {
  struct Outcome {
    Status status = Status::kGranted;
    Bytes data;
    Cycle took = 0;
  };

  explicit Rig(const FabricConfig& network = tree(), const Config& config = roles())
      : fabric(network), system(config, fabric, 0) {}

  /// Runs until nothing is left to do.
  template <typename Start>
  Outcome finish(Start&& start) {
    Outcome outcome;
    const Cycle began = system.lanes().now();
    const Status status = start([&](Status end, Bytes data) {
      outcome = {end, std::move(data), system.lanes().now() - began};
    });
    if (status != Status::kOk) outcome.status = status;
    fabric.work_until(kNever);
    return outcome;
  }

  /// A write with no data writes ones.
  Outcome transfer(const Access& access, Bytes data = {}, NodeId to = kMemory) {
    if (access.write && data.empty()) data.resize(access.bytes(), 1);
    return finish(
        [&](const Done& done) { return system.requester(kPem).start(to, access, data, done); });
  }

  Outcome load(NodeId to, std::uint64_t address, const Bytes& program) {
    return finish([&](const Done& done) {
      return system.task_loader(kGateway).load(to, address, program, done);
    });
  }

  Storage& data() { return system.data_memory(kMemory).storage(); }

  Fabric fabric;
  System system;
};

}  // namespace star::memory
