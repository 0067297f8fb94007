#pragma once

#include <cstdint>

#include <verilated.h>
#if VM_COVERAGE
#include <verilated_cov.h>
#endif

#include "platform/cosim/verilated_nets.h"

namespace star {

/// Verilator's runtime takes the context of `$stop`, and of a scope that ends, from the thread. So
/// each block puts its own there first.
template <typename Module>
class VerilatedBlock : public RtlBlock {
 public:
  explicit VerilatedBlock(std::uint64_t seed) : module_(randomized(context_, seed)) {}
  ~VerilatedBlock() override {
    Verilated::threadContextp(&context_);
    module_.final();
#if VM_COVERAGE
    context_.coveragep()->write("coverage.dat");
#endif
  }

  void evaluate() override {
    Verilated::threadContextp(&context_);
    module_.eval();
  }
  bool stopped() const override { return context_.gotFinish(); }
  std::vector<Net> inner_nets() const override { return public_nets(context_, *this); }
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

  mutable VerilatedContext context_;
  Module module_;
};

}  // namespace star
