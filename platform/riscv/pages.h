#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace star::riscv {

/// An array of zeros that takes memory only where it is used.
template <typename T>
class Pages {
 public:
  explicit Pages(std::size_t count)
      : bytes_(count * sizeof(T)),
        start_(mmap(nullptr, bytes_, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (start_ == MAP_FAILED) throw std::bad_alloc();
  }
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages() { munmap(start_, bytes_); }

  T* data() const { return static_cast<T*>(start_); }

 private:
  const std::size_t bytes_;
  void* const start_;
};

}  // namespace star::riscv
