#include "star/nic/lme_config.h"

#include "star/support/require.h"

namespace star {

void LmeConfig::validate() const {
  require_range("nic.lme.start_time", start_time, Time{0}, kMillisecond);
  require_range("nic.lme.entry_time", entry_time, Time{0}, kMillisecond);
}

}  // namespace star
