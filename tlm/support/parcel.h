#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace star {

/// Values on their way to another process of the same build, to be taken in the order put.
class Parcel {
 public:
  std::vector<char> bytes;

  void clear() {
    bytes.clear();
    taken_ = 0;
  }
  bool exhausted() const { return taken_ == bytes.size(); }

  /// Each value is trivially copyable, or a vector or string of such values.
  template <typename... Values>
  void put(const Values&... values) {
    (put_one(values), ...);
  }
  template <typename... Values>
  void take(Values&... values) {
    (take_one(values), ...);
  }
  template <typename T>
  T take() {
    T value{};
    take_one(value);
    return value;
  }

 private:
  template <typename T>
  void put_one(const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      write(&value, sizeof(T));
    } else {
      put_one(std::uint64_t{value.size()});
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        write(value.data(), value.size() * sizeof(value[0]));
      } else {
        for (const auto& each : value) put_one(each);
      }
    }
  }

  template <typename T>
  void take_one(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      read(&value, sizeof(T));
    } else {
      value.resize(take<std::uint64_t>());
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        read(value.data(), value.size() * sizeof(value[0]));
      } else {
        for (auto& each : value) take_one(each);
      }
    }
  }

  void write(const void* from, std::size_t size) {
    const auto* first = static_cast<const char*>(from);
    bytes.insert(bytes.end(), first, first + size);
  }
  void read(void* to, std::size_t size) {
    if (size > bytes.size() - taken_) throw std::logic_error("a parcel ends too soon");
    if (size != 0) std::memcpy(to, bytes.data() + taken_, size);
    taken_ += size;
  }

  std::size_t taken_ = 0;
};

}  // namespace star
