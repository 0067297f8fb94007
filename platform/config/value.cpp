#include "platform/config/value.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <numeric>
#include <set>
#include <sstream>
#include <stdexcept>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

namespace star {
namespace {

constexpr std::size_t kMaxFileBytes = 4 << 20;
constexpr std::size_t kMaxQuoted = 60;

std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::array<char, 4096> block{}; file && text.size() <= kMaxFileBytes;) {
    text.append(block.data(), file.read(block.data(), block.size()).gcount());
  }
  if (!file.is_open() || file.bad()) {
    throw std::invalid_argument(fmt::format("{}: cannot read it: {}", path, std::strerror(errno)));
  }
  if (text.size() > kMaxFileBytes) {
    throw std::invalid_argument(fmt::format("{}: a platform file is at most 4 MiB", path));
  }
  // YAML lets a carriage return alone end a line, but the parser does not.
  if (!boost::contains(text, "\n")) std::replace(text.begin(), text.end(), '\r', '\n');
  return text;
}

std::string place(const std::string& source, const std::optional<YAML::Mark>& mark) {
  if (!mark) return source;
  return fmt::format("{}:{}:{}", source, std::max(mark->line, 0) + 1,
                     std::max(mark->column, 0) + 1);
}

/// The parser's own messages name none of the usual causes, which are hard to see.
std::string likely_cause(const std::string& text, const YAML::Mark& mark) {
  std::istringstream lines(text);
  std::string line;
  for (int n = 0; n <= mark.line; ++n) std::getline(lines, line);
  boost::trim_right(line);
  for (const auto& [sign, cause] : {std::pair("\t", "a tab; indent with spaces"),
                                    std::pair("\u00a0", "a no-break space; use a plain one"),
                                    std::pair("\r", "a carriage return with no line feed"),
                                    std::pair("```", "a Markdown fence")}) {
    if (boost::contains(line, sign)) return fmt::format(" (the line has {})", cause);
  }
  return {};
}

/// A glob is easily taken for an alias.
std::string parser_message(const YAML::Exception& error) {
  const bool alias =
      error.msg == YAML::ErrorMsg::ALIAS_NOT_FOUND || error.msg == YAML::ErrorMsg::UNKNOWN_ANCHOR;
  return printable(error.msg) + (alias ? " (text that starts with * needs quotes)" : "");
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + static_cast<std::size_t>(letter != b[j - 1]);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string printable(std::string text) {
  if (text.size() > kMaxQuoted) text = text.substr(0, kMaxQuoted) + "...";
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
  return text;
}

Value::Value(const YAML::Node& node, std::string key, std::string source,
             std::optional<YAML::Mark> mark)
    : node_(node), key_(std::move(key)), source_(std::move(source)), mark_(mark) {
  if (const std::string& tag = node_.Tag(); tag.size() > 1 && tag.front() == '!') {
    fail(fmt::format("YAML reads '{}' as a tag; text that starts with ! needs quotes",
                     printable(tag)));
  }
}

Value Value::child(const YAML::Node& node, std::string key, const YAML::Mark& mark) const {
  return {node, std::move(key), source_, mark_ ? std::optional(mark) : std::nullopt};
}

Value Value::from_file(const std::string& path) {
  const std::string text = read_file(path);
  std::vector<YAML::Node> documents;
  try {
    documents = YAML::LoadAll(text);
  } catch (const YAML::Exception& error) {
    throw std::invalid_argument(fmt::format("{}: not valid YAML: {}{}", place(path, error.mark),
                                            parser_message(error), likely_cause(text, error.mark)));
  }
  while (!documents.empty() && documents.back().IsNull()) documents.pop_back();
  if (documents.size() > 1) {
    Value(documents[1], "", path, documents[1].Mark()).fail("a second YAML document; expected one");
  }
  const YAML::Node root = documents.empty() ? YAML::Node() : documents.front();
  return {root, "", path, root.Mark()};
}

Value Value::from_option(const std::string& assignment) {
  const std::string source = "--set " + printable(assignment);
  const std::size_t equals = assignment.find('=');
  const std::string key = boost::trim_copy(assignment.substr(0, equals));
  if (equals == std::string::npos || key.empty()) {
    throw std::invalid_argument(source + ": expected KEY=VALUE, as in link.ber=1e-9");
  }
  if (key.find('[') != std::string::npos) {
    throw std::invalid_argument(source +
                                ": expected a whole list, as its items cannot be set one by one");
  }
  try {
    // Without the document's end, the parser drops a tag that nothing follows.
    return {YAML::Load(assignment.substr(equals + 1) + "\n..."), key, source, std::nullopt};
  } catch (const YAML::Exception& error) {
    throw std::invalid_argument(
        fmt::format("{}: not valid YAML: {}", source, parser_message(error)));
  }
}

std::string Value::describe(std::string_view remark) const {
  return fmt::format("{}: {}{}{}", place(source_, mark_), printable(key_), key_.empty() ? "" : ": ",
                     remark);
}

void Value::fail(std::string_view problem) const { throw Mistake(describe(problem)); }

void Value::reject(std::string_view expected) const {
  std::string found = "nothing";
  if (node_.IsScalar()) found = "'" + printable(node_.Scalar()) + "'";
  if (node_.IsSequence()) found = "a list";
  if (node_.IsMap()) found = "a mapping";
  fail(fmt::format("expected {}, found {}", expected, found));
}

void Value::reject_key(const std::string& part, const Names& known) const {
  const std::string typed = boost::to_lower_copy(printable(part));
  const auto nearest = std::min_element(known.begin(), known.end(), [&](auto a, auto b) {
    return edit_distance(typed, a) < edit_distance(typed, b);
  });
  std::string hint;
  if (nearest != known.end() &&
      edit_distance(typed, *nearest) <= std::min<std::size_t>(2, typed.size() / 2)) {
    hint = fmt::format(" (did you mean '{}'?)", *nearest);
  }
  if (boost::contains(typed, ":")) hint = " (a colon needs a space after it)";
  if (typed == "<<") hint = " (merge keys are not read)";
  fail(fmt::format("unknown key{}; expected one of {}", hint, fmt::join(known, ", ")));
}

bool Value::is(std::string_view word) const {
  return node_.IsScalar() && boost::iequals(node_.Scalar(), word);
}

std::string Value::text(std::string_view expected) const {
  if (!node_.IsScalar()) reject(expected);
  return boost::trim_copy(node_.Scalar());
}

std::uint64_t Value::integer(std::uint64_t low, std::uint64_t high,
                             std::string_view or_else) const {
  const std::string expected = fmt::format("a whole number from {} to {}{}{}", low, high,
                                           or_else.empty() ? "" : ", or ", or_else);
  const std::optional<std::uint64_t> value = parse_whole_number(text(expected), low, high);
  if (!value) reject(expected);
  return *value;
}

double Value::quantity(const Dimension& dimension, double low, double high) const {
  const std::string units = dimension.unit_names();
  const std::string expected = fmt::format(
      "{} from {} to {}{}", dimension.noun, dimension.format(low), dimension.format(high),
      units.empty() ? "" : fmt::format(" with its unit ({})", units));
  const std::optional<double> value = dimension.parse(text(expected));
  if (!value || *value < low || *value > high) reject(expected);
  return *value;
}

Time Value::time(Time low, Time high) const {
  return std::llround(quantity(picoseconds(), static_cast<double>(low), static_cast<double>(high)));
}

Cycle Value::clocks(Time low, Time high) const {
  const Time picoseconds = time(low, high);
  if (picoseconds % kClockPeriod != 0) reject("a whole number of 1 ns clocks");
  return picoseconds / kClockPeriod;
}

std::string_view Value::choice(const Names& names) const {
  const auto found = std::find_if(names.begin(), names.end(), [&](auto name) { return is(name); });
  if (found == names.end()) reject(fmt::format("{}", fmt::join(names, " or ")));
  return *found;
}

std::vector<Value> Value::items() const {
  if (!node_.IsSequence() && !is_null()) reject("a list");
  std::vector<Value> items;
  for (const YAML::Node& item : node_) {
    items.push_back(child(item, fmt::format("{}[{}]", key_, items.size()), item.Mark()));
  }
  return items;
}

std::vector<Value> Value::members() const {
  if (!node_.IsMap() && !is_null()) reject("a mapping of keys to values, written as `key: value`");
  std::vector<Value> members;
  std::set<std::string> seen;
  for (const auto& member : node_) {
    const YAML::Mark mark = member.first.Mark();
    const std::string name = child(member.first, key_, mark).text("a key");
    if (name.empty()) child(member.first, key_, mark).reject("a key");
    members.push_back(child(member.second, key_.empty() ? name : key_ + "." + name, mark));
    if (!seen.insert(name).second) members.back().fail("this key is repeated; expected it once");
  }
  return members;
}

}  // namespace star
