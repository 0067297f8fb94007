#pragma once

#include <cstdint>

#include "star/channel/link_word.h"
#include "star/message/package.h"
#include "star/support/ring.h"

namespace star {

/// Logs each package until it is known to have arrived, and hands packages out in order.
class ResendQueue {
 public:
  std::uint32_t size() const { return packages_.size(); }
  std::uint32_t backlog() const { return packages_.tail() - next_; }

  std::uint32_t oldest() const { return packages_.head(); }  ///< First number not acknowledged.
  std::uint32_t next() const { return next_; }               ///< Number that goes out next.
  std::uint32_t end() const { return packages_.tail(); }     ///< Number that is logged next.

  /// Whether the package that goes out next has gone out before.
  bool replaying() const { return next_ != sent_; }

  void log(const Package& package) { packages_.push() = package; }

  /// Both need a backlog.
  const Package& peek() const { return packages_.at(next_); }
  const Package& take_next() {
    sent_ += static_cast<std::uint32_t>(!replaying());
    return packages_.at(next_++);
  }

  /// In place of take_next(), for a package that was logged with no backlog before it.
  void skip_backlog() { next_ = sent_ = end(); }

  /// Forgets the packages before `ack`, and says how many. An `ack` for a package that is still to
  /// go out can only come from an error that a check missed, and is ignored.
  std::uint32_t acknowledge(std::uint16_t ack) {
    const std::uint32_t count = wrap_count(ack - oldest());
    if (STAR_UNLIKELY(count > next_ - oldest())) return 0;
    packages_.pop(count);
    return count;
  }

  void rewind() { next_ = oldest(); }

  void clear() {
    packages_.pop(size());
    skip_backlog();
  }

 private:
  Ring<Package> packages_;
  std::uint32_t next_ = 0;
  std::uint32_t sent_ = 0;  ///< First number that has never gone out.
};

}  // namespace star
