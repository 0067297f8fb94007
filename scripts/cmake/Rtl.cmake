set(STAR_RTL_DIR ${PROJECT_SOURCE_DIR}/rtl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${STAR_RTL_DIR}/files.f)
file(STRINGS ${STAR_RTL_DIR}/files.f STAR_RTL_SOURCES)
list(TRANSFORM STAR_RTL_SOURCES PREPEND ${STAR_RTL_DIR}/)

set(STAR_TOP_secded message_codec)
set(STAR_TOP_switch bundle_switch)
set(STAR_TOP_channel channel_group)
set(STAR_TOP_bundle bundle_end)

# Makes an object library that gives `starvp cosim` one block, Verilated from the sources that
# follow. A program links one such library for each block.
function(star_rtl_block target block)
  set(top ${STAR_TOP_${block}})
  add_library(${target}_verilated STATIC)
  verilate(${target}_verilated SOURCES ${ARGN} TOP_MODULE ${top} PREFIX V${top}
           OPT_FAST -O2 OPT_SLOW -O0 OPT_GLOBAL -O1
           VERILATOR_ARGS --x-assign unique --x-initial unique)
  set_target_properties(${target}_verilated PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

  add_library(${target} OBJECT ${PROJECT_SOURCE_DIR}/platform/cosim/${block}_rtl.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(${target} SYSTEM PRIVATE
                             $<TARGET_PROPERTY:${target}_verilated,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(${target} PUBLIC ${target}_verilated PRIVATE star_warnings)
endfunction()
