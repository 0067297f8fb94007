#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "star/trace/waveform.h"

namespace star {

/// A vector of the RTL's. One that holds packages, a message or a link message, as its width and
/// name tell, also becomes a scope of fields: `out_package_o.destination`.
class FieldWires {
 public:
  FieldWires(Waveform& waveform, unsigned width) : waveform_(&waveform), width_(width) {}

  /// Any number of times: the names of one net share its changes.
  void declare(const std::string& name);

  /// Whether any of it was selected.
  explicit operator bool() const { return whole_ || !fields_.empty(); }

  /// `words` holds the whole width, the least significant word first.
  void set(Time at, const std::uint64_t* words) const;

 private:
  struct Field {
    unsigned lsb;
    unsigned width;
    Waveform::Signal signal;
  };

  void declare_package(const std::string& scope, unsigned lsb);
  void declare_link_message(const std::string& scope);
  void declare_field(const std::string& name, unsigned lsb, unsigned width,
                     const StateNames* states = nullptr);

  Waveform* waveform_;
  unsigned width_;
  Waveform::Signal whole_;
  std::vector<Field> fields_;
};

}  // namespace star
