#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "star/trace/fields.h"
#include "star/trace/waveform.h"

namespace star {

/// A vector of the RTL's. One that holds packages, a message or a link message, as its width and
/// name tell, also becomes a scope of fields: `out_package_o.destination`.
class FieldWires {
 public:
  FieldWires(Waveform& waveform, const std::string& name, unsigned width);

  /// Whether any of it was selected.
  explicit operator bool() const { return whole_ || !fields_.empty(); }

  /// `words` holds the whole width, the least significant word first.
  void set(Time at, const std::uint64_t* words) const;

 private:
  struct Wire {
    unsigned lsb;
    unsigned width;
    Waveform::Signal signal;
  };

  void declare(const std::string& scope, const std::vector<Field>& fields, unsigned lsb = 0);

  Waveform* waveform_;
  unsigned width_;
  Waveform::Signal whole_;
  std::vector<Wire> fields_;
};

}  // namespace star
