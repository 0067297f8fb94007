#include "platform/host/interruption.h"

#include <unistd.h>

#include <csignal>
#include <set>

namespace star {
namespace {

constexpr std::initializer_list<int> kSignals = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

std::set<pid_t> groups;
std::set<std::string> files;

void clear_away(int signal) {
  for (const pid_t group : groups) kill(-group, SIGKILL);
  for (const std::string& file : files) unlink(file.c_str());
  raise(signal);
}

/// Holds the signals back while the sets change, and makes sure that they are caught.
template <typename Change>
void change_safely(Change&& change) {
  struct sigaction action {};
  action.sa_handler = clear_away;
  action.sa_flags = SA_RESETHAND;
  for (const int signal : kSignals) sigaddset(&action.sa_mask, signal);
  sigset_t before;
  sigprocmask(SIG_BLOCK, &action.sa_mask, &before);
  change();
  for (const int signal : kSignals) {
    struct sigaction old {};
    sigaction(signal, nullptr, &old);
    if (old.sa_handler == SIG_DFL) sigaction(signal, &action, nullptr);  // As under nohup, if not.
  }
  sigprocmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace

void Interruption::kill_group_too(pid_t group) {
  change_safely([&] { groups.insert(group); });
}

void Interruption::spare_group(pid_t group) {
  change_safely([&] { groups.erase(group); });
}

void Interruption::remove_file_too(const std::string& path) {
  change_safely([&] { files.insert(path); });
}

void Interruption::spare_file(const std::string& path) {
  change_safely([&] { files.erase(path); });
}

}  // namespace star
