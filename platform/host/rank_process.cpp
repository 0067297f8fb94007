#include "platform/host/rank_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include <array>
#include <cstring>
#include <new>
#include <utility>

#include <fmt/core.h>

#include "platform/host/pmi/pmi_line.h"

namespace star {
namespace {

template <typename Copy>
bool copy_remote(Copy copy, pid_t pid, Address address, void* data, std::size_t length) {
  const iovec local{data, length};
  const iovec remote{pointer_to(address), length};
  const ssize_t copied = pid == 0 ? 0 : copy(pid, &local, 1, &remote, 1, 0);
  if (copied == -1 && (errno == EPERM || errno == ENOSYS)) {
    checked(copied, "the NIC's DMA needs process_vm_readv and process_vm_writev on the ranks");
  }
  return copied == static_cast<ssize_t>(length);
}

}  // namespace

void RankProcess::Unmap::operator()(Mailbox* mailbox) const { munmap(mailbox, kSharedBytes); }

RankProcess::RankProcess(const std::vector<std::string>& command, unsigned rank, unsigned ranks,
                         const HostConfig& host)
    : rank_(rank) {
  const FileDescriptor memory(
      checked(memfd_create("starvp-rank", MFD_CLOEXEC | MFD_ALLOW_SEALING), "memfd_create"));
  checked(ftruncate(memory.get(), kSharedBytes), "ftruncate");
  checked(fcntl(memory.get(), F_ADD_SEALS, F_SEAL_SHRINK), "fcntl");
  void* mapped = mmap(nullptr, kSharedBytes, PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0);
  checked(mapped == MAP_FAILED ? -1 : 0, "mmap");
  mailbox_.reset(new (mapped) Mailbox);
  mailbox_->call_time = host.call_time;
  mailbox_->spin_timeout = host.spin_timeout;

  Pipe doorbell;
  doorbell_ = std::move(doorbell.read_end);
  checked(fcntl(answer_.write_end.get(), F_SETFL, O_NONBLOCK), "fcntl");
  std::array<int, 2> sockets{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()), "socketpair");
  pmi_ = FileDescriptor(sockets[0]);
  const FileDescriptor pmi(sockets[1]);

  child_.emplace(ChildProcess::Options{
      command,
      {fmt::format("PMI_FD={}", pmi.get()), fmt::format("PMI_RANK={}", rank),
       fmt::format("PMI_SIZE={}", ranks), fmt::format("{}={}", kMailboxVariable, memory.get()),
       fmt::format("{}={}", kDoorbellVariable, doorbell.write_end.get()),
       fmt::format("{}={}", kAnswerVariable, answer_.read_end.get())},
      {pmi.get(), memory.get(), doorbell.write_end.get(), answer_.read_end.get()},
      rank == 0});
}

RankProcess::Stop RankProcess::await_stop() {
  constexpr int kSilenceSeconds = 20;
  int patience = kSilenceSeconds * 1000;
  while (true) {
    if (std::optional<std::string> line = take_pmi_line()) {
      note_driver();
      return {Stop::Kind::kPmiLine, std::move(*line)};
    }
    if (doorbell_.get() == -1 && pmi_.get() == -1) break;
    std::array<pollfd, 3> sources{
        {{doorbell_.get(), POLLIN, 0}, {pmi_.get(), POLLIN, 0}, {child_->exit_fd(), POLLIN, 0}}};
    if (checked(TEMP_FAILURE_RETRY(poll(sources.data(), sources.size(), patience)), "poll") == 0) {
      fmt::print(stderr,
                 "starvp: note: rank {} has made no call for {} s; simulated time and the other "
                 "ranks wait for it\n",
                 rank_, kSilenceSeconds);
      patience = -1;
      continue;
    }

    std::array<char, kMaxPmiLine> bytes;
    if (sources[0].revents != 0) {
      if (::read(doorbell_.get(), bytes.data(), 1) == 1) {
        note_driver();
        return {Stop::Kind::kDoorbell, {}};
      }
      doorbell_.reset();
    } else if (sources[1].revents != 0) {
      const ssize_t count = ::read(pmi_.get(), bytes.data(), bytes.size());
      if (count > 0) pmi_input_.append(bytes.data(), count);
      if (count <= 0) pmi_.reset();
    } else {
      break;
    }
  }
  driver_pid_ = 0;  // Its id may now go to another process.
  return {Stop::Kind::kExit, {}};
}

/// A line that is too long is given as it stands, for the server to refuse.
std::optional<std::string> RankProcess::take_pmi_line() {
  const std::size_t end = pmi_input_.find('\n');
  if (end == std::string::npos) {
    return pmi_input_.size() > kMaxPmiLine ? std::optional(std::exchange(pmi_input_, {}))
                                           : std::nullopt;
  }
  std::string line = pmi_input_.substr(0, end);
  pmi_input_.erase(0, end + 1);
  return line;
}

/// DMA may reach only a process of the rank's own session, whatever the mailbox says.
void RankProcess::note_driver() {
  base_ = mailbox_->base;
  const pid_t pid = mailbox_->pid;
  if (pid != driver_pid_) driver_pid_ = pid > 0 && getsid(pid) == child_->pid() ? pid : 0;
}

// A process that has gone is found out by await_stop(); one that reads no answers loses them.

void RankProcess::answer_doorbell() const {
  [[maybe_unused]] const ssize_t written = ::write(answer_.write_end.get(), "!", 1);
}

void RankProcess::answer_pmi(const std::string& line) const {
  const std::string text = line + "\n";
  send(pmi_.get(), text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

std::uint8_t* RankProcess::shared(Address address, std::size_t length) const {
  const Address offset = address - base_;
  if (base_ == 0 || !fits_within(offset, length, kSharedBytes)) return nullptr;
  return reinterpret_cast<std::uint8_t*>(mailbox_.get()) + offset;
}

bool RankProcess::read(Address address, void* data, std::size_t length) const {
  return copy_remote(process_vm_readv, driver_pid_, address, data, length);
}

bool RankProcess::write(Address address, const void* data, std::size_t length) const {
  std::uint8_t* direct = shared(address, length);
  if (direct == nullptr) {
    return copy_remote(process_vm_writev, driver_pid_, address, const_cast<void*>(data), length);
  }
  std::memcpy(direct, data, length);
  return true;
}

}  // namespace star
