#include "testbench/signoff/mutation/design.h"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>
#include <fmt/os.h>

#include "star/support/random.h"

#include "testbench/support/scratch.h"

namespace star {
namespace {

constexpr const char* kSelector = "star_mutation::selected";

std::string read_source(const std::filesystem::path& path) {
  if (std::filesystem::is_regular_file(path)) return read_text(path);
  throw std::invalid_argument(path.string() + " is no file; expected a list of paths alone");
}

/// A file that would not change is left alone, and so not built again.
void write_source(const std::filesystem::path& path, const std::string& text) {
  if (read_text(path) != text) fmt::output_file(path.string()).print("{}", text);
}

std::string edited(const Tokens& tokens, Span expression, const Edit& edit) {
  const bool bare = edit.span.end - edit.span.first == 1;  // Else it must stay one operand.
  return tokens.text({expression.first, edit.span.first}) +
         (bare ? " " + edit.replacement + " " : "(" + edit.replacement + ")") +
         tokens.text({edit.span.end, expression.end});
}

}  // namespace

Design::Design(const std::filesystem::path& file_list) {
  std::istringstream list(read_source(file_list));
  for (std::string path; list >> path;) {
    Tokens tokens(path, read_source(file_list.parent_path() / path));
    std::vector<Site> sites = find_sites(tokens);
    files_.push_back({std::filesystem::path(path).stem(), std::move(tokens), std::move(sites)});
  }
  std::map<std::string, unsigned> uses;
  for (const auto& [module, tokens, sites] : files_) {
    for (const Site& site : sites) {
      for (const Edit& edit : site.edits) {
        std::string name =
            fmt::format("{} {}: {} => {}", module, site.target, tokens.text(edit.span),
                        edit.replacement.empty() ? "left out" : edit.replacement);
        if (const unsigned use = ++uses[name]; use > 1) name += fmt::format(" (no. {})", use);
        mutants_.push_back({name, module,
                            fmt::format("{}:{}", tokens.path(), tokens.line(edit.span.first)),
                            &site, &edit});
      }
    }
  }
}

bool Design::holds(const std::string& top, const std::string& module) const {
  // A file comes after those that it uses.
  std::set<std::string_view> named = {top};
  for (auto file = files_.rbegin(); file != files_.rend(); ++file) {
    if (named.count(file->module) == 0) continue;
    if (file->module == module) return true;
    for (std::size_t at = 0; at < file->tokens.size(); ++at) named.insert(file->tokens[at]);
  }
  return false;
}

std::vector<const Mutant*> Design::sample(const std::vector<std::string>& tops, std::uint64_t seed,
                                          std::size_t count) const {
  std::set<std::string> modules;
  for (const File& file : files_) {
    for (const std::string& top : tops) {
      if (holds(top, file.module)) modules.insert(file.module);
    }
  }
  // Each mutant draws its own lot, so an edit to the RTL changes little of the sample.
  std::multimap<std::uint64_t, const Mutant*> lots;
  for (const Mutant& mutant : mutants_) {
    if (modules.count(mutant.module) != 0) {
      lots.emplace(RandomStream(seed, mutant.name).bits(), &mutant);
    }
  }
  std::set<const Mutant*> chosen;
  for (const auto& [lot, mutant] : lots) {
    if (modules.erase(mutant->module) != 0) chosen.insert(mutant);
  }
  for (const auto& [lot, mutant] : lots) {
    if (chosen.size() < count) chosen.insert(mutant);
  }
  return {chosen.begin(), chosen.end()};
}

/// The choice is between whole expressions, so that the original keeps its width.
std::string Design::planted(const File& file, const std::vector<const Mutant*>& chosen) const {
  const Tokens& tokens = file.tokens;
  std::string text = tokens.source();
  for (auto site = file.sites.rbegin(); site != file.sites.rend(); ++site) {
    std::string choices;
    std::string guard;
    for (const Mutant* mutant : chosen) {
      if (mutant->site != &*site) continue;
      if (mutant->edit->replacement.empty()) {
        guard = fmt::format("begin if ({} != {}) ", kSelector, number(*mutant));
      } else {
        choices += fmt::format("{} == {} ? ({}) : ", kSelector, number(*mutant),
                               edited(tokens, site->expression, *mutant->edit));
      }
    }
    const std::size_t stop = tokens.stop(site->expression.end - 1);
    if (!guard.empty()) text.insert(tokens.stop(site->statement.end - 1), " end");
    if (!choices.empty() && site->implicit_port) {
      text.insert(stop, fmt::format("({}{})", choices, tokens.text(site->expression)));
    } else {
      text.insert(tokens.start(site->expression.first), choices);
    }
    text.insert(tokens.start(site->statement.first), guard);
  }
  return text;
}

void Design::plant(const std::vector<const Mutant*>& chosen,
                   const std::filesystem::path& folder) const {
  std::filesystem::create_directories(folder);
  std::string list = "star_mutation.sv\n";
  write_source(folder / "star_mutation.sv", fmt::format(R"sv(package star_mutation;
  int selected = $c32("std::getenv(\"{0}\") ? std::atoi(std::getenv(\"{0}\")) : 0");
endpackage
)sv",
                                                        kSelectorVariable));
  for (const File& file : files_) {
    // Not under its own path, which may lead out of the folder and back to the source.
    write_source(folder / (file.module + ".sv"), planted(file, chosen));
    list += file.module + ".sv\n";
  }
  write_source(folder / "files.f", list);
}

}  // namespace star
