#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <yaml-cpp/yaml.h>

#include "star/support/time.h"

#include "platform/config/units.h"

namespace star {

using Names = std::vector<std::string_view>;

/// Shortened, and with control characters made harmless to a terminal.
std::string printable(std::string text);

/// Something that a user wrote, with its key and its place. Each reading of it throws
/// std::invalid_argument, saying where it is and what was expected, if it is not of that kind.
class Value {
 public:
  /// A whole platform file.
  static Value from_file(const std::string& path);

  /// The argument of one `--set`.
  static Value from_option(const std::string& assignment);

  const std::string& key() const { return key_; }

  /// The last part of the key.
  std::string name() const { return key_.substr(key_.rfind('.') + 1); }

  bool is(std::string_view word) const;
  bool is_list() const { return node_.IsSequence(); }
  bool is_word() const { return node_.IsScalar(); }
  bool is_in_file() const { return mark_.has_value(); }
  bool is_null() const { return node_.IsNull(); }

  std::string text(std::string_view expected) const;
  std::uint64_t integer(std::uint64_t low, std::uint64_t high, std::string_view or_else = "") const;
  double quantity(const Dimension& dimension, double low, double high) const;
  Time time(Time low, Time high) const;
  Cycle clocks(Time low, Time high) const;

  /// Gives the name that matches, in any letter case.
  std::string_view choice(const Names& names) const;

  /// Nothing at all counts as an empty list or mapping.
  std::vector<Value> items() const;

  /// Refuses a key that is repeated.
  std::vector<Value> members() const;

  /// The same thing under another key.
  Value renamed(std::string key) const { return {node_, std::move(key), source_, mark_}; }

  /// Place, key and remark, on one line.
  std::string describe(std::string_view remark) const;

  /// Gives what `work` gives. If that throws std::invalid_argument with no place, it gets this one.
  template <typename Work>
  auto blame(Work&& work) const {
    try {
      return work();
    } catch (const Mistake&) {
      throw;
    } catch (const std::invalid_argument& error) {
      fail(error.what());
    }
  }

  [[noreturn]] void fail(std::string_view problem) const;
  [[noreturn]] void reject(std::string_view expected) const;

  /// For a part of the key that is none of `known`.
  [[noreturn]] void reject_key(const std::string& part, const Names& known) const;

 private:
  struct Mistake : std::invalid_argument {
    using invalid_argument::invalid_argument;
  };

  Value(const YAML::Node& node, std::string key, std::string source,
        std::optional<YAML::Mark> mark);
  Value child(const YAML::Node& node, std::string key, const YAML::Mark& mark) const;

  YAML::Node node_;
  std::string key_;
  std::string source_;
  std::optional<YAML::Mark> mark_;  ///< None on the command line.
};

}  // namespace star
