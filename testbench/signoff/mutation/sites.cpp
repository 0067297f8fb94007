#include "testbench/signoff/mutation/sites.h"

#include <set>
#include <string_view>
#include <utility>

namespace star {
namespace {

bool is_input(std::string_view port) {
  return port.size() > 2 && port.substr(port.size() - 2) == "_i" && port != "clk_i";
}

/// Each of its steps takes the token at which something starts, and gives the one after it.
class Finder {
 public:
  explicit Finder(const Tokens& tokens) : tokens_(tokens) {
    bool constant = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      constant = tokens[at] == "localparam" || (constant && tokens[at] != ";");
      if (constant) in_constants_.insert(tokens[at]);
    }
    for (std::size_t at = 0; at < tokens.size();) at = item(at);
  }

  std::vector<Site> sites;

 private:
  std::size_t item(std::size_t at) {
    const std::string_view token = tokens_[at];
    if (token == "assign") return assignment(at + 1);
    if (token == "always_comb") return statement(at + 1);
    if (token == "always_ff") return statement(tokens_.after(at + 2));
    if (token == "function") return function(at);
    if (token == "." && (tokens_[at - 1] == "(" || tokens_[at - 1] == ",")) return port(at + 1);
    return at + 1;
  }

  std::size_t port(std::size_t name) {
    const std::size_t next = tokens_[name + 1] == "(" ? tokens_.after(name + 1) : name + 1;
    if (!is_input(tokens_[name])) return next;
    const bool implicit = next == name + 1;
    const Span value = implicit ? Span{name, next} : Span{name + 2, next - 1};
    sites.push_back({tokens_.text({name - 1, name + 1}), value, value, implicit,
                     edits_of_value(tokens_, value)});
    return next;
  }

  std::size_t function(std::size_t at) {
    const std::size_t end = tokens_.find("endfunction", at);
    if (in_constants_.count(tokens_[tokens_.find("(", at) - 1]) != 0) return end;
    for (at = tokens_.find(";", at) + 1; at < end;) at = statement(at);
    return end;
  }

  std::size_t statement(std::size_t at) {
    const std::string_view token = tokens_[at];
    if (token == "unique" || token == "priority") return statement(at + 1);
    if (token == "for") return statement(tokens_.after(at + 1));
    if (token == "begin") {
      at += tokens_[at + 1] == ":" ? 3 : 1;
      while (tokens_[at] != "end") at = statement(at);
      return at + 1;
    }
    if (token == "case") {
      at = tokens_.after(at + 1);
      while (tokens_[at] != "endcase") at = statement(tokens_.find(":", at) + 1);
      return at + 1;
    }
    if (token != "if") return assignment(at);
    const Span condition{at + 2, tokens_.after(at + 1) - 1};
    sites.push_back({"if", condition, condition, false, edits_of_condition(tokens_, condition)});
    at = statement(condition.end + 1);
    return tokens_[at] == "else" ? statement(at + 1) : at;
  }

  /// Any other statement, such as a declaration, is passed over.
  std::size_t assignment(std::size_t first) {
    const std::size_t end = tokens_.find(";", first);
    std::size_t sign = first;
    while (sign != end && tokens_[sign] != "=" && tokens_[sign] != "<=") sign = tokens_.after(sign);
    if (sign == end) return end + 1;
    const Span whole{first, end + 1};
    const Span value{sign + 1, end};
    Site site{tokens_.text({first, sign}), whole, value, false, edits_of_value(tokens_, value)};
    if (tokens_[sign] == "<=") site.edits.push_back({"omission", value, ""});
    sites.push_back(std::move(site));
    return end + 1;
  }

  const Tokens& tokens_;
  std::set<std::string_view> in_constants_;
};

}  // namespace

std::vector<Site> find_sites(const Tokens& tokens) { return Finder(tokens).sites; }

}  // namespace star
