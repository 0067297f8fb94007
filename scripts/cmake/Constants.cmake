# Writes the literal localparams of a SystemVerilog package as a C++ header.
function(star_generate_constants package header)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${package})
  file(STRINGS ${package} lines REGEX "^ *localparam ")
  set(constants "")
  foreach(line IN LISTS lines)
    if(line MATCHES "int unsigned ([A-Za-z0-9]+) = ([0-9]+);")
      string(APPEND constants "inline constexpr unsigned k${CMAKE_MATCH_1} = ${CMAKE_MATCH_2};\n")
    elseif(line MATCHES "\\] ([A-Za-z0-9]+) = [0-9]+'h([0-9a-f]+);")
      string(APPEND constants
             "inline constexpr std::uint64_t k${CMAKE_MATCH_1} = 0x${CMAKE_MATCH_2};\n")
    endif()
  endforeach()
  cmake_path(GET package FILENAME source)
  file(CONFIGURE OUTPUT ${header} @ONLY CONTENT
"// Generated from rtl/@source@ by scripts/cmake/Constants.cmake.
#pragma once

#include <cstdint>

namespace star {

@constants@
}  // namespace star
")
endfunction()
