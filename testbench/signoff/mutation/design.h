#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "testbench/signoff/mutation/sites.h"

namespace star {

/// The environment variable that holds the number of the mutant that is to run. Zero is none.
inline constexpr const char* kSelectorVariable = "STARVP_MUTANT";

struct Mutant {
  /// Says what is changed, and outlasts edits elsewhere: `module target: before => after`.
  std::string name;
  std::string module;
  std::string place;  ///< As `switch/vc_queue.sv:41`.
  const Site* site;
  const Edit* edit;
};

/// The RTL, and every mutant that the rules make of it. Each file holds the module of its name.
class Design {
 public:
  /// Reads the sources that a file list names. Throws std::invalid_argument at what it cannot
  /// parse.
  explicit Design(const std::filesystem::path& file_list);
  Design(const Design&) = delete;
  Design& operator=(const Design&) = delete;

  /// A mutant's number is its place here, plus one.
  const std::vector<Mutant>& mutants() const { return mutants_; }
  unsigned number(const Mutant& mutant) const { return &mutant - mutants_.data() + 1; }

  /// Whether `module` is `top` or is somewhere below it.
  bool holds(const std::string& top, const std::string& module) const;

  /// One mutant of each module below `tops`, and others of them up to `count`, all at random.
  std::vector<const Mutant*> sample(const std::vector<std::string>& tops, std::uint64_t seed,
                                    std::size_t count) const;

  /// Writes a copy with all of `chosen` in it, behind the selector, and its `files.f`.
  /// Every line keeps its number.
  void plant(const std::vector<const Mutant*>& chosen, const std::filesystem::path& folder) const;

 private:
  struct File {
    std::string module;
    Tokens tokens;
    std::vector<Site> sites;
  };

  std::string planted(const File& file, const std::vector<const Mutant*>& chosen) const;

  std::vector<File> files_;
  std::vector<Mutant> mutants_;
};

}  // namespace star
