#include "platform/report/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <stdexcept>

#include <fmt/core.h>

#include "platform/host/interruption.h"

namespace star {
namespace {

/// Follows links to a file, but not those that stand for a descriptor, as /dev/stdout does.
std::filesystem::path behind_links(std::filesystem::path path) {
  std::error_code error;
  while (is_regular_file(path, error) && is_symlink(path, error)) {
    const std::filesystem::path folder = canonical(absolute(path).parent_path(), error);
    if (error || folder.string().rfind("/proc/", 0) == 0) break;
    path = folder / read_symlink(path);
  }
  return path;
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : path_(behind_links(path)) {
  std::error_code ignored;
  const auto status = std::filesystem::symlink_status(path_, ignored);
  if (!exists(status) || is_regular_file(status)) {
    if (exists(status) && access(path.c_str(), W_OK) != 0) fail();
    partial_ = fmt::format("{}.{}.partial", path_.string(), getpid());
    Interruption::remove_file_too(partial_);
  }
  stream_.open(partial_.empty() ? path_ : partial_, std::ios::binary);
  if (!stream_) fail();
}

OutputFile::~OutputFile() {
  if (partial_.empty()) return;
  std::remove(partial_.c_str());
  Interruption::spare_file(partial_);
}

void OutputFile::commit() {
  stream_.close();
  if (!stream_ || (!partial_.empty() && std::rename(partial_.c_str(), path_.c_str()) != 0)) fail();
}

void OutputFile::fail() const {
  throw std::invalid_argument(
      fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

}  // namespace star
