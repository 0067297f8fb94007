#include "platform/host/elf_file.h"

#include <cstring>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "star/nic/command.h"

namespace star {
namespace {

std::string machine_name(unsigned machine) {
  static const std::map<unsigned, const char*> names = {{EM_386, "x86"},
                                                        {EM_X86_64, "x86-64"},
                                                        {EM_ARM, "Arm"},
                                                        {EM_AARCH64, "AArch64"},
                                                        {EM_RISCV, "RISC-V"}};
  const auto found = names.find(machine);
  return found != names.end() ? found->second : fmt::format("machine {}", machine);
}

}  // namespace

/// The field has the same place in both classes.
std::optional<unsigned> elf_machine_of(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  Elf64_Ehdr header{};
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof(header));
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return std::nullopt;
  return header.e_machine;
}

unsigned own_machine() { return elf_machine_of("/proc/self/exe").value_or(EM_NONE); }

template <typename Rows>
Rows ElfFile::read(std::uint64_t offset, std::uint64_t count, const char* what) const {
  if (count == 0) return {};
  const std::uint64_t length = count * sizeof(typename Rows::value_type);
  require(offset, length, what);
  Rows rows;
  rows.resize(count);
  if (!file_.seekg(offset).read(reinterpret_cast<char*>(rows.data()), length)) {
    refuse(fmt::format("cannot read {}", what));
  }
  return rows;
}

ElfFile::ElfFile(std::string path, unsigned machine) : path_(std::move(path)) {
  std::error_code error;
  size_ = std::filesystem::file_size(path_, error);
  if (error) refuse("cannot read this file: " + error.message());
  file_.open(path_, std::ios::binary);
  if (!file_) refuse(fmt::format("cannot read this file: {}", std::strerror(errno)));
  if (!elf_machine_of(path_)) refuse("this is not an ELF file");
  header_ = read<std::vector<Elf64_Ehdr>>(0, 1, "its header").front();
  check_identity(machine);
  segments_ = read<decltype(segments_)>(header_.e_phoff, header_.e_phnum, "its table of segments");
  for (const Elf64_Phdr& segment : segments_) {
    if (segment.p_filesz != 0) require(segment.p_offset, segment.p_filesz, "a segment");
  }
  sections_ = read<decltype(sections_)>(header_.e_shoff, header_.e_shnum, "its table of sections");
}

void ElfFile::check_identity(unsigned machine) const {
  if (header_.e_ident[EI_DATA] != ELFDATA2LSB) refuse("expected a little-endian ELF file");
  if (header_.e_machine != machine) {
    refuse(fmt::format("this ELF file is for {}; expected {}", machine_name(header_.e_machine),
                       machine_name(machine)));
  }
  if (const unsigned kind = header_.e_ident[EI_CLASS]; kind != ELFCLASS64) {
    refuse(fmt::format("this ELF file is {}; expected a 64-bit one",
                       kind == ELFCLASS32 ? "32-bit" : "of an unknown class"));
  }
  if ((header_.e_phnum != 0 && header_.e_phentsize != sizeof(Elf64_Phdr)) ||
      (header_.e_shnum != 0 && header_.e_shentsize != sizeof(Elf64_Shdr))) {
    refuse("this ELF file is damaged: the rows of its tables have the wrong size");
  }
}

void ElfFile::require(std::uint64_t offset, std::uint64_t length, const char* what) const {
  if (fits_within(offset, length, size_)) return;
  refuse(fmt::format("this ELF file is truncated or damaged: its {} bytes do not hold all of {}",
                     size_, what));
}

std::string ElfFile::bytes_of(const Elf64_Phdr& segment) const {
  return read<std::string>(segment.p_offset, segment.p_filesz, "a segment");
}

std::string ElfFile::bytes_of(const Elf64_Shdr& section) const {
  return read<std::string>(section.sh_offset, section.sh_size, "a section");
}

std::vector<Elf64_Sym> ElfFile::symbols(const Elf64_Shdr& section) const {
  return read<std::vector<Elf64_Sym>>(section.sh_offset, section.sh_size / sizeof(Elf64_Sym),
                                      "its symbols");
}

void ElfFile::refuse(const std::string& cause) const {
  throw std::invalid_argument(fmt::format("{}: {}", path_, cause));
}

}  // namespace star
