#include "testbench/signoff/mutation/rules.h"

#include <cctype>
#include <map>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace star {
namespace {

struct Binary {
  unsigned precedence;
  std::string_view mistaken;  ///< What a slip makes of it, if anything.
  bool drops;                 ///< Either operand may be forgotten.
};

const std::map<std::string_view, Binary>& binaries() {
  static const std::map<std::string_view, Binary> kBinaries = {
      {"||", {1, "&&", true}},  {"&&", {2, "||", true}}, {"|", {3, "&", true}},
      {"^", {4, "|", true}},    {"&", {5, "|", true}},   {"==", {6, "!=", false}},
      {"!=", {6, "==", false}}, {"<", {7, "<=", false}}, {"<=", {7, "<", false}},
      {">", {7, ">=", false}},  {">=", {7, ">", false}}, {"<<", {8, ">>", false}},
      {">>", {8, "<<", false}}, {"+", {9, "-", false}},  {"-", {9, "+", false}},
      {"*", {10, "+", false}},  {"/", {10, "", false}},  {"%", {10, "", false}}};
  return kBinaries;
}

/// Inverts the lowest bit.
std::string other_number(std::string number) {
  const int digit = std::stoi(number.substr(number.size() - 1), nullptr, 16);
  number.back() = fmt::format("{:x}", digit ^ 1)[0];
  return number;
}

/// Parses an expression by precedence, and notes the faults of each part as it is recognized.
class Parser {
 public:
  Parser(const Tokens& tokens, Span span) : tokens_(tokens), at_(span.first) {
    expression();
    if (at_ != span.end) tokens_.fail(at_, "the end of the expression");
  }

  void stick(Span condition) {
    edits.push_back({"condition", condition, "1'b0"});
    edits.push_back({"condition", condition, "1'b1"});
  }

  std::vector<Edit> edits;

 private:
  struct Operand {
    Span span;
    bool compound;
  };

  bool take(std::string_view token) {
    if (tokens_[at_] != token) return false;
    ++at_;
    return true;
  }

  void need(std::string_view token) {
    if (!take(token)) tokens_.fail(at_, fmt::format("'{}'", token));
  }

  std::string text(const Operand& operand) const {
    return operand.compound ? "(" + tokens_.text(operand.span) + ")" : tokens_.text(operand.span);
  }

  void expression() {
    const Span condition = binary(1).span;
    if (!take("?")) return;
    stick(condition);
    expression();
    need(":");
    expression();
  }

  Operand binary(unsigned least_precedence) {
    Operand left{unary(), false};
    for (;;) {
      const auto found = binaries().find(tokens_[at_]);
      if (found == binaries().end() || found->second.precedence < least_precedence) return left;
      const auto& [precedence, mistaken, drops] = found->second;
      ++at_;
      const Operand right = binary(precedence + 1);
      const Span whole{left.span.first, at_};
      if (!mistaken.empty()) {
        edits.push_back(
            {"operator", whole, fmt::format("{} {} {}", text(left), mistaken, text(right))});
      }
      if (drops) {
        edits.push_back({"operand", whole, tokens_.text(left.span)});
        edits.push_back({"operand", whole, tokens_.text(right.span)});
      }
      left = {whole, true};
    }
  }

  Span unary() {
    const std::size_t first = at_;
    const bool inverts = take("!") || take("~") || take("-");
    if (!inverts && !take("|") && !take("&") && !take("^")) return primary();
    const std::string operand = tokens_.text(unary());
    if (inverts) {
      edits.push_back({"inversion", {first, at_}, operand});
    } else {
      edits.push_back({"operator", {first, at_}, (tokens_[first] == "|" ? "&" : "|") + operand});
    }
    return {first, at_};
  }

  Span primary() {
    const std::size_t first = at_;
    const std::size_t edits_before = edits.size();
    const std::string_view token = tokens_[at_];
    if (take("(")) {
      list(")");
    } else if (take("{")) {
      concatenation();
    } else if (starts_with(token, isdigit) || token == "'0" || token == "'1") {
      edits.push_back({"constant", {first, ++at_}, other_number(std::string(token))});
    } else if (starts_with(token, isalpha) || token.substr(0, 1) == "$") {
      name();
    } else {
      tokens_.fail(at_, "an operand");
    }
    if (take("'")) {
      edits.resize(edits_before);  // That was a width.
      need("(");
      list(")");
    }
    return {first, at_};
  }

  static bool starts_with(std::string_view token, int (*kind)(int)) {
    return !token.empty() && kind(static_cast<unsigned char>(token[0])) != 0;
  }

  void list(std::string_view closer) {
    do {
      expression();
    } while (take(","));
    need(closer);
  }

  void concatenation() {
    const std::size_t edits_before = edits.size();
    expression();
    if (take("{")) {
      edits.resize(edits_before);  // That was a count.
      list("}");
    }
    if (take(",")) return list("}");
    need("}");
  }

  void name() {
    const std::size_t first = at_++;
    if (take("(")) return list(")");
    for (;;) {
      if (take(".")) {
        ++at_;
      } else if (tokens_[at_] == "[") {
        select(first);
      } else {
        return;
      }
    }
  }

  /// Takes the wrong bit, lane or word. A range has constant bounds, and is left alone.
  void select(std::size_t first) {
    const std::size_t opener = at_;
    at_ = tokens_.after(opener);
    std::size_t index_end = opener + 1;
    while (index_end + 1 != at_ && tokens_[index_end].back() != ':') {
      index_end = tokens_.after(index_end);
    }
    if (tokens_[index_end] == ":" || tokens_[index_end] == "-:") return;
    const char* wrong = tokens_.text({opener + 1, index_end}) == "0" ? "1" : "0";
    edits.push_back({"index",
                     {first, at_},
                     tokens_.text({first, opener + 1}) + wrong + tokens_.text({index_end, at_})});
  }

  const Tokens& tokens_;
  std::size_t at_;
};

}  // namespace

std::vector<Edit> edits_of_value(const Tokens& tokens, Span expression) {
  Parser parser(tokens, expression);
  if (parser.edits.empty()) return {{"stuck", expression, "'0"}, {"stuck", expression, "'1"}};
  return std::move(parser.edits);
}

std::vector<Edit> edits_of_condition(const Tokens& tokens, Span expression) {
  Parser parser(tokens, expression);
  parser.stick(expression);
  return std::move(parser.edits);
}

}  // namespace star
