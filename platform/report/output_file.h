#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace star {

/// A file that takes the place of an earlier one only when it is complete.
/// Open it before a long run, to learn early that it cannot be written.
class OutputFile {
 public:
  /// This and commit() throw std::invalid_argument with the path and the cause.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  std::ostream& stream() { return stream_; }
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path partial_;  ///< Empty for a device, pipe or link, which is written directly.
  std::ofstream stream_;
};

}  // namespace star
