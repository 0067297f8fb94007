#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace star {

/// The tokens from `first` up to `end`.
struct Span {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// One SystemVerilog file as tokens, without its comments, directives and `ifdef parts.
class Tokens {
 public:
  Tokens(std::string path, std::string source);

  const std::string& path() const { return path_; }
  const std::string& source() const { return source_; }
  std::size_t size() const { return places_.size(); }

  /// Empty past the last.
  std::string_view operator[](std::size_t token) const;

  /// Places in source().
  std::size_t start(std::size_t token) const { return places_.at(token).first; }
  std::size_t stop(std::size_t token) const { return places_.at(token).end; }
  unsigned line(std::size_t token) const;

  /// On one line, with a space wherever the source has a gap.
  std::string text(Span span) const;

  /// The token after this one, or after the bracket that closes it.
  std::size_t after(std::size_t token) const;

  /// The first `wanted` from `token` on that is in no bracket opened on the way.
  std::size_t find(std::string_view wanted, std::size_t token) const;

  /// Throws std::invalid_argument with the file and line.
  [[noreturn]] void fail(std::size_t token, std::string_view expected) const;

 private:
  std::string path_;
  std::string source_;
  std::vector<Span> places_;  ///< Of characters.
};

}  // namespace star
