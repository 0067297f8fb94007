#pragma once

#include <star_workload/rank.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace star::workload {

/// The keys of the platform file's `workload`. Each reading gives `usual` for a key that is left
/// out, and throws for a value of another kind or out of range. A key that nobody reads is an
/// error.
class Settings {
 public:
  virtual ~Settings() = default;

  virtual std::uint64_t integer(std::string_view key, std::uint64_t usual, std::uint64_t least,
                                std::uint64_t most) = 0;
  virtual double number(std::string_view key, double usual, double least, double most) = 0;

  /// As in `64 KiB`: a whole number of `unit` bytes.
  virtual std::uint64_t size(std::string_view key, std::uint64_t usual, std::uint64_t least,
                             std::uint64_t most, std::uint64_t unit) = 0;

  /// As in `2 us`.
  virtual Time time(std::string_view key, Time usual) = 0;

  virtual std::string text(std::string_view key, std::string_view usual) = 0;

  /// One of the names; the first is the usual one.
  virtual std::string choice(std::string_view key, const std::vector<std::string_view>& names) = 0;

  /// A run with fewer is refused.
  virtual void need_ranks(unsigned least) = 0;
};

/// What every rank runs. They share the one object.
using Body = std::function<void(Rank& rank)>;

/// Is called once, before the run. It may throw to refuse the settings.
using Prepare = Body (*)(Settings& settings);

}  // namespace star::workload
