#include "platform/host/tagged_output.h"

#include <array>
#include <string_view>
#include <utility>

namespace star {
namespace {

/// As much as a pipe holds. A longer line is broken.
constexpr std::size_t kLongestLine = 65536;

}  // namespace

TaggedOutput::TaggedOutput(std::FILE* stream, std::string tag)
    : stream_(stream), tag_(std::move(tag)) {
  checked(fcntl(read_end(), F_SETFL, O_NONBLOCK), "fcntl");
}

TaggedOutput::~TaggedOutput() {
  drain();
  if (!line_.empty()) end_line();
  std::fflush(stream_);
}

void TaggedOutput::drain() {
  static std::array<char, kLongestLine> bytes;  // Too large for a SystemC thread's stack.
  const ssize_t length = read(read_end(), bytes.data(), bytes.size());
  if (length <= 0) return;
  for (const char byte : std::string_view(bytes.data(), length)) {
    if (byte == '\n' || line_.size() == kLongestLine) end_line();
    if (byte != '\n') line_ += byte;
  }
  std::fflush(stream_);
}

void TaggedOutput::end_line() {
  const std::string text = tag_ + std::exchange(line_, {}) + '\n';
  std::fwrite(text.data(), 1, text.size(), stream_);
}

}  // namespace star
