#pragma once

// All that a workload needs. It may call portals4.h and star_collectives.h too.

#include <star_workload/group.h>
#include <star_workload/messages.h>
#include <star_workload/one_sided.h>
#include <star_workload/rank.h>
#include <star_workload/settings.h>

/// Makes a shared library a workload, whose `prepare` is a `Body(Settings&)`. The number in the
/// name rises with each change to these headers that needs modules to be built again.
#define STAR_WORKLOAD(prepare) \
  extern "C" [[gnu::visibility("default")]] const star::workload::Prepare kStarWorkload1 = (prepare)
