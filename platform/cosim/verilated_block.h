#pragma once

#include <cstdint>

#include <verilated.h>

#include "platform/cosim/rtl_block.h"

namespace star {

template <typename Module>
class VerilatedBlock : public RtlBlock {
 public:
  explicit VerilatedBlock(std::uint64_t seed) : module_(randomized(context_, seed)) {}
  ~VerilatedBlock() override { module_.final(); }

  void evaluate() override { module_.eval(); }
  bool stopped() const override { return context_.gotFinish(); }
  Module& module() { return module_; }

 private:
  static VerilatedContext* randomized(VerilatedContext& context, std::uint64_t seed) {
    constexpr int kRandomBits = 2;
    context.threads(1);
    context.fatalOnError(false);
    context.randReset(kRandomBits);
    context.randSeed(static_cast<int>(seed % 0x7fffffff) + 1);  // Zero would take the time of day.
    return &context;
  }

  VerilatedContext context_;
  Module module_;
};

}  // namespace star
