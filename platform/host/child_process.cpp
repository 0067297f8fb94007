#include "platform/host/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include <fmt/core.h>

#include "platform/host/interruption.h"

namespace star {
namespace {

constexpr int kCannotRun = 127;

/// The platform has one thread, so the child may allocate.
[[noreturn]] void become(const ChildProcess::Options& options, pid_t parent, int report_fd) {
  Interruption::forget();
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(kCannotRun);
  if (!options.reads_input) dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  for (const int fd : options.inherited) fcntl(fd, F_SETFD, 0);
  for (const std::string& variable : options.variables) putenv(const_cast<char*>(variable.c_str()));

  std::vector<char*> arguments;
  for (const std::string& word : options.command)
    arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  execvp(arguments[0], arguments.data());
  const int error = errno;
  [[maybe_unused]] const ssize_t written = write(report_fd, &error, sizeof(error));
  _exit(kCannotRun);
}

}  // namespace

ChildProcess::ChildProcess(const Options& options) {
  // What a rank leaves behind becomes the platform's child, so that it can be waited for.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  Pipe report;
  const pid_t parent = getpid();
  pid_ = checked(fork(), "fork");
  if (pid_ == 0) become(options, parent, report.write_end.get());
  report.write_end.reset();
  int error = 0;
  if (read(report.read_end.get(), &error, sizeof(error)) > 0) {
    waitpid(pid_, nullptr, 0);
    const std::string& program = options.command.front();
    const bool is_here =
        program.find('/') == std::string::npos && access(program.c_str(), X_OK) == 0;
    throw std::invalid_argument(fmt::format("cannot run '{}': {}{}", program, std::strerror(error),
                                            is_here ? " (did you mean ./" + program + "?)" : ""));
  }
  Interruption::kill_group_too(pid_);
  exit_fd_ = FileDescriptor(static_cast<int>(syscall(SYS_pidfd_open, pid_, 0)));
}

ChildProcess::~ChildProcess() {
  kill(-pid_, SIGKILL);
  Interruption::spare_group(pid_);
  while (waitpid(-pid_, nullptr, 0) > 0) {
  }
}

bool ChildProcess::has_ended(std::chrono::milliseconds patience) const {
  pollfd exit{exit_fd(), POLLIN, 0};
  return poll(&exit, 1, static_cast<int>(patience.count())) > 0;
}

std::optional<std::string> ChildProcess::failure() const {
  // The process stays unreaped, so that its id cannot be reused while it is still needed.
  siginfo_t end{};
  checked(waitid(P_PID, pid_, &end, WEXITED | WNOWAIT), "waitid");
  if (end.si_code != CLD_EXITED) {
    return fmt::format("was killed by signal {} ({})", end.si_status, strsignal(end.si_status));
  }
  if (end.si_status == 0) return std::nullopt;
  return fmt::format("exited with status {}", end.si_status);
}

}  // namespace star
