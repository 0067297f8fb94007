#include "platform/report/list_report.h"

namespace star {

Json list_json(const ListStatistics& lists) {
  return {{"requests", lists.requests}, {"walked", lists.walked}};
}

}  // namespace star
