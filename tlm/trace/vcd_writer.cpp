#include "star/trace/vcd_writer.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "star/support/stop_request.h"

namespace star {
namespace {

class VcdWriter : public WaveWriter {
 public:
  explicit VcdWriter(std::ostream& out) : out_(out) {}

 private:
  void enter_scope(std::string_view name) override {
    if (!std::exchange(begun_, true)) out_ << "$version starvp $end\n$timescale 1ps $end\n";
    out_ << "$scope module " << name << " $end\n";
  }

  void leave_scope() override { out_ << "$upscope $end\n"; }

  void define(std::uint32_t track, const std::string& reference) override {
    codes_.resize(table().tracks.size());
    codes_[track] = next_code();
    const Track& shape = table().tracks[track];
    out_ << (shape.states ? "$var string 1" : "$var wire " + std::to_string(shape.width)) << ' '
         << codes_[track] << ' ' << reference << " $end\n";
  }

  void begin_values(Time at) override {
    out_ << "$enddefinitions $end\n#" << at << "\n$dumpvars\n";
  }
  void end_first_values() override { out_ << "$end\n"; }
  void write_time(Time at) override { out_ << '#' << at << '\n'; }

  void write_bits(std::uint32_t track, std::string_view digits) override {
    if (digits.size() == 1) return write_line("", digits, "", track);
    write_line("b", digits.substr(std::min(digits.find('1'), digits.size() - 1)), " ", track);
  }

  void write_state(std::uint32_t track, std::string_view name) override {
    write_line("s", name, " ", track);
  }

  void close() override {
    if (StopRequest::made()) out_ << "$comment partial: the run was interrupted $end\n";
  }

  void write_line(const char* kind, std::string_view value, const char* gap, std::uint32_t track) {
    line_.assign(kind).append(value).append(gap).append(codes_[track]).push_back('\n');
    out_ << line_;
  }

  /// VCD names a signal by a short string of printable characters. vcd2fst is quickest if they
  /// count up from one, in base 94 with no zero.
  std::string next_code() {
    constexpr std::size_t kPrintable = '~' - '!' + 1;
    std::string code;
    for (std::size_t rest = ++codes_used_; rest-- != 0; rest /= kPrintable) {
      code += static_cast<char>('!' + rest % kPrintable);
    }
    return code;
  }

  std::ostream& out_;
  std::vector<std::string> codes_;  ///< By track.
  std::size_t codes_used_ = 0;
  std::string line_;
  bool begun_ = false;
};

}  // namespace

std::unique_ptr<WaveWriter> make_vcd_writer(std::ostream& out) {
  return std::make_unique<VcdWriter>(out);
}

}  // namespace star
