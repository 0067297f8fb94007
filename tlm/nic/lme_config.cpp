#include "star/nic/lme_config.h"

#include "star/support/require.h"

namespace star {

void LmeConfig::validate() const {
  require_range("nic.lme.cores", cores, 1U, kMaxLmeCores);
  require_range("nic.lme.start_time", start_time, Time{0}, kMillisecond);
  require_range("nic.lme.entry_time", entry_time, Time{0}, kMillisecond);
  require_range("nic.lme.store_entries", store_entries, 0U, kMaxLmeEntries);
  require_range("nic.lme.fetch_entries", fetch_entries, 1U, kMaxLmeEntries);
  require_range("nic.lme.associative_entries", associative_entries, 0U, kMaxLmeEntries);
  require_range("nic.lme.associative_time", associative_time, Time{0}, kMillisecond);
  require_range("nic.lme.fast_path_time", fast_path_time, Time{0}, kMillisecond);
  require_range("nic.lme.interrupt_time", interrupt_time, Time{0}, kMillisecond);
  require_range("nic.lme.host_entry_time", host_entry_time, Time{0}, kMillisecond);
}

}  // namespace star
