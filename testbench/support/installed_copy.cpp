#include "testbench/support/installed_copy.h"

#include <filesystem>
#include <stdexcept>

#include <boost/algorithm/string/predicate.hpp>

namespace star {
namespace {

std::string output_of(const CommandResult& result) {
  if (result.status != 0) throw std::runtime_error(result.out + result.err);
  return result.out;
}

}  // namespace

std::string build_setting(const std::string& name) {
  std::ifstream cache(STARVP_BUILD_DIR "/CMakeCache.txt");
  for (std::string line; std::getline(cache, line);) {
    if (boost::starts_with(line, name + ":")) return line.substr(line.find('=') + 1);
  }
  return "";
}

InstalledCopy::InstalledCopy(const std::string& name) : prefix(scratch.path(name)) {
  output_of(run_command_line({build_setting("CMAKE_COMMAND"), "--install", STARVP_BUILD_DIR,
                              "--prefix", scratch.path("first")}));
  std::filesystem::rename(scratch.path("first"), prefix);
}

CommandResult InstalledCopy::run(const Words& command) {
  Words words = {"unshare",
                 "--map-root-user",
                 "--mount",
                 "sh",
                 "-c",
                 R"(cd / && mount -t tmpfs none "$0" && mount -t tmpfs none "$1" && shift &&
                    exec "$@")",
                 STARVP_BUILD_DIR,
                 STARVP_SOURCE_DIR};
  static const bool kCanCover = run_command_line(words).status == 0;
  if (!kCanCover) words.clear();
  words.insert(words.end(), command.begin(), command.end());
  return run_command_line(words);
}

void InstalledCopy::copy_example(const std::string& name) const {
  std::filesystem::copy(prefix + "/share/starvp/examples/" + name, project,
                        std::filesystem::copy_options::recursive);
}

CommandResult InstalledCopy::configure(const Words& options) const {
  const bool cached = !build_setting("CMAKE_CXX_COMPILER_LAUNCHER").empty();
  Words words = {
      build_setting("CMAKE_COMMAND"),
      "-S" + project,
      "-B" + built,
      "-G" + build_setting("CMAKE_GENERATOR"),
      "-DCMAKE_PREFIX_PATH=" + prefix,
      "-DCMAKE_CXX_COMPILER=" + build_setting("CMAKE_CXX_COMPILER"),
      "-DCMAKE_CXX_FLAGS=-fmacro-prefix-map=" + scratch.path("") + "=",  // See build().
      cached ? "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache" : "-DCMAKE_CXX_COMPILER_LAUNCHER="};
  words.insert(words.end(), options.begin(), options.end());
  return run(words);
}

std::string InstalledCopy::build(const Words& options) const {
  output_of(configure(options));
  // The scratch folder's name, and the __TIME__ in PCG's header, would defeat the compiler's cache.
  std::string said = output_of(
      run({"env", "CCACHE_BASEDIR=" + scratch.path(""), "SOURCE_DATE_EPOCH=0",
           build_setting("CMAKE_COMMAND"), "--build", built, "--parallel", "2", "--verbose"}));
  if (boost::contains(said, STARVP_SOURCE_DIR "/") || boost::contains(said, STARVP_BUILD_DIR "/")) {
    throw std::runtime_error("the build used the checkout:\n" + said);
  }
  return said;
}

}  // namespace star
