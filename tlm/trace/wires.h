#pragma once

#include <string>
#include <utility>

#include "star/message/context_layout.h"
#include "star/trace/state_names.h"
#include "star/trace/waveform.h"

namespace star {

/// Declares signals under one scope, and sets them by the fabric's clock.
class Scope {
 public:
  Scope(Waveform& waveform, std::string name) : waveform_(waveform), name_(std::move(name)) {}

  class Wire {
   public:
    Wire() = default;
    Wire(Waveform& waveform, Waveform::Signal signal) : waveform_(&waveform), signal_(signal) {}

    /// Takes a number, an enumerator or a Waveform::Value.
    template <typename Value>
    void set(Cycle at, const Value& value) const {
      set_time(at * kClockPeriod, value);
    }

    /// For a block that does not keep to that clock.
    template <typename Value>
    void set_time(Time at, const Value& value) const {
      if (signal_) waveform_->set(signal_, at, widen(value));
    }

    template <typename Value = bool>
    void pulse(Cycle at, const Value& value = true) const {
      if (signal_) waveform_->pulse(signal_, at * kClockPeriod, widen(value));
    }

   private:
    static const Waveform::Value& widen(const Waveform::Value& value) { return value; }

    template <typename Number>
    static Waveform::Value widen(Number number) {
      return {static_cast<std::uint64_t>(number)};
    }

    Waveform* waveform_ = nullptr;
    Waveform::Signal signal_;
  };

  Scope operator/(const std::string& child) const { return {waveform_, name_ + "." + child}; }

  Wire wire(const std::string& name, unsigned width = 1) const {
    return {waveform_, waveform_.declare(name_ + "." + name, width)};
  }

  /// Shows each value by its name. A pulse returns to the first.
  Wire states(const std::string& name, const StateNames& names) const {
    return {waveform_, waveform_.declare(name_ + "." + name, names)};
  }

 private:
  Waveform& waveform_;
  std::string name_;
};

/// A package at one stage, field by field. The fields keep their values while `valid` is low.
class PackageWires {
 public:
  PackageWires() = default;
  PackageWires(const Scope& scope, const ContextLayout& layout)
      : layout_(layout),
        valid_(scope.wire("valid")),
        destination_(scope.wire("destination", kDestinationBits)),
        vc_(scope.wire("vc", kVcBits)),
        first_(scope.wire("first")),
        last_(scope.wire("last")),
        program_(scope.wire("program", __builtin_popcount(layout.program_mask()))),
        extension_(scope.states("extension", extension_names())),
        payload_(scope.wire("payload", kPayloadBits)) {}

  /// Shows nothing of the link's own messages.
  void show(Cycle at, const Package& package) const {
    const Context context = package.context;
    if (!layout_.valid.set_in(context)) return;
    valid_.pulse(at);
    destination_.set(at, layout_.destination.of(context));
    vc_.set(at, layout_.vc.of(context));
    first_.set(at, layout_.first.set_in(context));
    last_.set(at, layout_.last.set_in(context));
    program_.set(at, layout_.program(context));
    extension_.set(at, package.extension);
    payload_.set(at, Waveform::Value{package.payload.low, package.payload.high});
  }

 private:
  ContextLayout layout_;
  Scope::Wire valid_, destination_, vc_, first_, last_, program_, extension_, payload_;
};

}  // namespace star
