# A script for starvp_add_rtl. From the header of the Verilated class CLASS, whose module is TOP, it
# writes ports.cpp, which lists the ports and registers the class as the block BLOCK.

file(STRINGS ${CLASS}.h declarations REGEX "^ *(VL_(IN|OUT)|VlUnpacked<|(double|std::string) ?&)")
set(ports "")
foreach(declaration IN LISTS declarations)
  if(NOT declaration MATCHES "VL_(IN|OUT)(8|16|64|W)?\\(&([A-Za-z0-9_]+),(-?[0-9]+),(-?[0-9]+)")
    string(REGEX MATCH "& ?([A-Za-z0-9_]+)" ignored "${declaration}")
    message(FATAL_ERROR
            "${TOP}: the port ${CMAKE_MATCH_1} must be an input or an output, of packed bits")
  endif()
  set(name ${CMAKE_MATCH_3})
  math(EXPR width "${CMAKE_MATCH_4} - ${CMAKE_MATCH_5} + 1")
  set(is_input false)
  if(CMAKE_MATCH_1 STREQUAL IN)
    set(is_input true)
  endif()
  string(APPEND ports
         "      {\"${name}\", {&top.${name}, sizeof top.${name}, ${width}, ${is_input}}},\n")
endforeach()

file(WRITE ports.cpp
"// Generated from ${CLASS}.h by starvp's RtlPorts.cmake.
#include \"${CLASS}.h\"
#include \"platform/cosim/rtl_registry.h\"
#include \"platform/cosim/verilated_block.h\"

namespace {

std::unique_ptr<star::RtlBlock> make_block(std::uint64_t seed) {
  auto block = std::make_unique<star::VerilatedBlock<${CLASS}>>(seed);
  [[maybe_unused]] ${CLASS}& top = block->module();
  block->top = \"${TOP}\";
  block->ports = {
${ports}  };
  return block;
}

[[maybe_unused]] const bool kRegistered = star::register_rtl(\"${BLOCK}\", make_block);

}  // namespace
")
