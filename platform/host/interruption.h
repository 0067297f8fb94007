#pragma once

#include <sys/types.h>

#include <string>

namespace star {

/// What to clear away if the platform is ended by SIGINT, SIGTERM, SIGHUP or SIGPIPE.
class Interruption {
 public:
  static void kill_group_too(pid_t group);
  static void spare_group(pid_t group);

  static void remove_file_too(const std::string& path);
  static void spare_file(const std::string& path);
};

}  // namespace star
