#include "platform/cli/launch_options.h"

#include <wordexp.h>

#include <stdexcept>

#include <fmt/format.h>

namespace star {
namespace {

std::vector<std::string> split_as_shell(const std::string& command) {
  wordexp_t split{};
  std::vector<std::string> words;
  if (wordexp(command.c_str(), &split, WRDE_NOCMD) == 0) {
    words.assign(split.we_wordv, split.we_wordv + split.we_wordc);
    wordfree(&split);
  }
  if (!words.empty()) return words;
  throw std::invalid_argument(fmt::format(
      "--debugger: expected one command with its options, as 'valgrind -q', found {:?}", command));
}

}  // namespace

LaunchOptions LaunchArguments::resolve(unsigned ranks) const {
  if (ranks == 0 && (tag_output || debugged_rank)) {
    throw std::invalid_argument(
        fmt::format("{}: expected a program for this computer too, after `--`",
                    tag_output ? "--tag-output" : "--debug"));
  }
  if (!debugged_rank) return {tag_output, std::nullopt, {}};
  if (*debugged_rank >= ranks) {
    throw std::invalid_argument(
        fmt::format("--debug: expected a rank from 0 to {}, found {}", ranks - 1, *debugged_rank));
  }
  return {tag_output, debugged_rank, split_as_shell(debugger)};
}

}  // namespace star
