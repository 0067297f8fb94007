#include "testbench/signoff/mutation/tokens.h"

#include <algorithm>
#include <regex>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace star {

Tokens::Tokens(std::string path, std::string source)
    : path_(std::move(path)), source_(std::move(source)) {
  static const std::regex kPattern(
      R"((//.*|/\*[\s\S]*?\*/|`ifdef[\s\S]*?`endif|`.*))"  // Left out.
      R"(|"[^"]*"|\d*'[bodh]\w+|'[01]|[\w$]+(?:::\w+)?|[=!<>]=|&&|\|\||<<|>>|[+-]:|\S)");
  for (std::sregex_iterator match(source_.begin(), source_.end(), kPattern), end; match != end;
       ++match) {
    const auto first = static_cast<std::size_t>(match->position());
    if (!(*match)[1].matched) places_.push_back({first, first + match->length()});
  }
}

std::string_view Tokens::operator[](std::size_t token) const {
  if (token >= size()) return {};
  return std::string_view(source_).substr(start(token), stop(token) - start(token));
}

unsigned Tokens::line(std::size_t token) const {
  const auto place = source_.begin() + (token < size() ? start(token) : source_.size());
  return 1 + std::count(source_.begin(), place, '\n');
}

std::string Tokens::text(Span span) const {
  std::string text;
  for (std::size_t token = span.first; token < span.end; ++token) {
    if (token != span.first && start(token) != stop(token - 1)) text += ' ';
    text += (*this)[token];
  }
  return text;
}

std::size_t Tokens::after(std::size_t token) const {
  const std::string_view opener = (*this)[token];
  if (opener == "(") return find(")", token + 1) + 1;
  if (opener == "[") return find("]", token + 1) + 1;
  if (opener == "{") return find("}", token + 1) + 1;
  return token + 1;
}

std::size_t Tokens::find(std::string_view wanted, std::size_t token) const {
  for (std::size_t at = token; at < size(); at = after(at)) {
    if ((*this)[at] == wanted) return at;
  }
  fail(token, fmt::format("a '{}' further on", wanted));
}

void Tokens::fail(std::size_t token, std::string_view expected) const {
  throw std::invalid_argument(
      fmt::format("{}:{}: found '{}'; expected {}", path_, line(token), (*this)[token], expected));
}

}  // namespace star
