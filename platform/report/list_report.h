#pragma once

#include "star/nic/list_statistics.h"

#include "platform/report/results_file.h"

namespace star {

/// What the results hold under `nic.lists`.
Json list_json(const ListStatistics& lists);

}  // namespace star
