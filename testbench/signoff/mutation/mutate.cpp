#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/os.h>
#include <yaml-cpp/yaml.h>

#include "testbench/signoff/instrumented/instrumented.h"
#include "testbench/signoff/mutation/design.h"

namespace star {
namespace {

constexpr unsigned kLeastPercentCaught = 98;

struct Explanation {
  bool equivalent = false;
  std::string reason;
};

struct Fate {
  const Mutant* mutant;
  std::optional<Explanation> explanation;
  std::string block{};  ///< That caught it, if any did.
  Cycle clocks = 0;
  std::string signal{};

  bool caught() const { return !block.empty(); }
  bool equivalent() const { return !caught() && explanation && explanation->equivalent; }
};

struct Options {
  explicit Options(CLI::App& app) : common(app, "mutants") {
    app.add_option("--seed", seed, "Picks the mutants")->check(CLI::Range(0, 1'000'000'000));
    app.add_option("--count", count, "Of mutants; each module gets at least one")
        ->check(CLI::Range(1, 1'000'000'000));
    app.add_option("--survivors", survivors, "The reasons why some mutants are not caught")
        ->check(CLI::ExistingFile);
    app.add_flag("--skip-equivalent", skip_equivalent, "Do not try those called equivalent");
  }

  InstrumentedOptions common;
  std::uint64_t seed = 1;
  std::size_t count = 300;
  std::string survivors = STARVP_SOURCE_DIR "/testbench/signoff/mutation/survivors.yaml";
  bool skip_equivalent = false;
};

std::map<std::string, Explanation> read_explanations(const std::string& path,
                                                     const Design& design) {
  std::set<std::string> names;
  for (const Mutant& mutant : design.mutants()) names.insert(mutant.name);
  std::map<std::string, Explanation> explanations;
  std::string faults;
  for (const YAML::Node& entry : YAML::LoadFile(path)) {
    const std::string place = fmt::format("{}:{}", path, entry.Mark().line + 1);
    const bool equivalent = entry["equivalent"].IsDefined();
    const YAML::Node listed = entry[equivalent ? "equivalent" : "missed"];
    const auto reason = entry["reason"].as<std::string>("");
    if (entry.size() != 2 || reason.empty() || !listed || !listed.IsSequence()) {
      throw std::invalid_argument(place + ": expected `reason`, and `equivalent` or `missed`");
    }
    for (const auto& name : listed.as<Words>()) {
      if (names.count(name) == 0) faults += fmt::format("{}: no mutant is '{}'\n", place, name);
      explanations[name] = {equivalent, reason};
    }
  }
  if (!faults.empty()) throw std::invalid_argument(faults + "Remove what is stale.");
  return explanations;
}

Words selecting(unsigned number) { return {fmt::format("{}={}", kSelectorVariable, number)}; }

/// Each mutant meets the cheapest block that holds it first, and the others if it survives.
void hunt(const Options& options, const Design& design, std::vector<Fate>& fates) {
  // The choices mix widths and enums that the sources keep apart.
  const Instrumented rtl(
      options.common, options.common.folder / "planted/files.f",
      {"-Wno-lint", "-Wno-ENUMVALUE", STARVP_SOURCE_DIR "/testbench/signoff/mutation/ports.vlt"});
  for (const Block& block : options.common.blocks()) {
    if (rtl.run(block, block.cycles, selecting(0)).contains("mismatch")) {
      throw std::runtime_error(fmt::format("{} differs from the model with no mutant: {}",
                                           block.name, fmt::join(rtl.command(block), " ")));
    }
    fmt::print("{}: agrees for {} clocks with no mutant. To try one: {}=NUMBER {}\n", block.name,
               block.cycles, kSelectorVariable, fmt::join(rtl.command(block), " "));
    std::fflush(stdout);
    rtl.in_parallel(fates.size(), [&](std::size_t i) {
      Fate& fate = fates[i];
      if (fate.caught() || (options.skip_equivalent && fate.equivalent())) return;
      if (!design.holds(block.top, fate.mutant->module)) return;
      const auto result = rtl.run(block, block.cycles, selecting(design.number(*fate.mutant)));
      if (!result.contains("mismatch")) return;
      fate.block = block.name;
      fate.clocks = result["compared"];
      fate.signal = result["mismatch"].value("signal", "a stop");
    });
  }
}

std::string describe(const Design& design, const Fate& fate) {
  std::string outcome = "missed, with no explanation";
  if (fate.caught()) {
    outcome =
        fmt::format("caught by {} after {} clocks, on {}", fate.block, fate.clocks, fate.signal);
  } else if (fate.explanation) {
    outcome = (fate.equivalent() ? "equivalent: " : "missed: ") + fate.explanation->reason;
  }
  return fmt::format("{}\t{}\t{}\t{}\t{}\n", design.number(*fate.mutant), fate.mutant->place,
                     fate.mutant->edit->rule, fate.mutant->name, outcome);
}

struct Tally {
  unsigned caught = 0;
  unsigned equivalent = 0;
  unsigned missed = 0;
  std::vector<Cycle> clocks;

  void add(const Fate& fate) {
    ++(fate.caught() ? caught : fate.equivalent() ? equivalent : missed);
    if (fate.caught())
      clocks.insert(std::upper_bound(clocks.begin(), clocks.end(), fate.clocks), fate.clocks);
  }

  void print(const std::string& name) const {
    fmt::print("{:<22}{:>7}{:>12}{:>8}", name, caught, equivalent, missed);
    if (caught != 0) fmt::print("{:>16}{:>9}", clocks[caught / 2], clocks.back());
    fmt::print("\n");
  }
};

/// Says whether enough were caught, and no explanation was wrong.
bool report(const Options& options, const Design& design, const std::vector<Fate>& fates) {
  const std::string path = options.common.folder / "mutants.tsv";
  auto file = fmt::output_file(path);
  std::map<std::string, Tally> modules;
  std::map<std::string, Tally> rules;
  Tally all;
  std::string notable;
  bool refuted = false;
  for (const Fate& fate : fates) {
    modules[fate.mutant->module].add(fate);
    rules[fate.mutant->edit->rule].add(fate);
    all.add(fate);
    file.print("{}", describe(design, fate));
    const bool wrong = fate.caught() && fate.explanation && fate.explanation->equivalent;
    if (wrong) notable += "Called equivalent, but: ";
    if (wrong || !(fate.caught() || fate.equivalent())) notable += describe(design, fate);
    refuted |= wrong;
  }
  for (const auto& [title, tallies] : {std::pair("module", modules), std::pair("rule", rules)}) {
    fmt::print("\n{:<23}caught  equivalent  missed  clocks: median     most\n", title);
    for (const auto& [name, tally] : tallies) tally.print(name);
  }
  all.print("all");
  const unsigned real = all.caught + all.missed;
  fmt::print("\n{}Caught {} of {} that are not equivalent: {:.1f}%, of {}% needed. Each is in {}\n",
             notable, all.caught, real, 100.0 * all.caught / std::max(real, 1U),
             kLeastPercentCaught, path);
  return !refuted && real != 0 && 100 * all.caught >= kLeastPercentCaught * real;
}

bool mutate(CLI::App& app, int argc, char** argv) {
  Options options(app);
  app.parse(argc, argv);
  const Design design(options.common.file_list);
  const auto explanations = read_explanations(options.survivors, design);
  Words tops;
  for (const Block& block : options.common.blocks()) tops.push_back(block.top);
  const std::vector<const Mutant*> chosen = design.sample(tops, options.seed, options.count);
  fmt::print("{} of the RTL's {} mutants, with seed {}\n", chosen.size(), design.mutants().size(),
             options.seed);
  design.plant(chosen, options.common.folder / "planted");

  std::vector<Fate> fates;
  for (const Mutant* mutant : chosen) {
    const auto found = explanations.find(mutant->name);
    fates.push_back(
        {mutant, found == explanations.end() ? std::nullopt : std::optional(found->second)});
  }
  hunt(options, design, fates);
  return report(options, design, fates);
}

}  // namespace
}  // namespace star

int main(int argc, char** argv) {
  return star::run_tool("Plants faults in the RTL, and reports which of them co-simulation catches",
                        star::mutate, argc, argv);
}
