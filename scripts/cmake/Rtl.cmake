# Builds RTL into starvp: its own, and that of a project that finds its package. STAR_RTL_DIR must
# be set. docs/own-rtl.md gives the arguments.

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${STAR_RTL_DIR}/files.f)
file(STRINGS ${STAR_RTL_DIR}/files.f STAR_RTL_SOURCES)
list(TRANSFORM STAR_RTL_SOURCES PREPEND ${STAR_RTL_DIR}/)

set(STAR_BLOCKS secded switch channel bundle)
set(STAR_TOP_secded message_codec)
set(STAR_TOP_switch bundle_switch)
set(STAR_TOP_channel channel_group)
set(STAR_TOP_bundle bundle_end)

set(STARVP_RTL_SIGNALS "*_q" CACHE STRING
    "The RTL's inner signals that waveforms can show: a list of globs for their names, or none")

# Makes an object library that gives the program that links it one Verilated block, under the name
# BLOCK. Paths go to Verilator as they are given; relative ones keep its output the same, and so
# cached, wherever the sources lie.
function(starvp_add_rtl target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "BLOCK;TOP;OPTIMIZE"
    "SOURCES;FILE_LIST;INCLUDE_DIRS;DEFINES;PARAMETERS;VERILATOR_ARGS;CXX_SOURCES;SIGNALS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${target}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  foreach(keyword IN LISTS arg_KEYWORDS_MISSING_VALUES)
    # An empty list of sources would quietly test starvp's RTL in place of the caller's.
    if(keyword MATCHES "^(BLOCK|TOP|SOURCES|FILE_LIST)$")
      message(FATAL_ERROR "${target}: nothing follows ${keyword}")
    endif()
  endforeach()
  if(NOT arg_TOP)
    set(arg_TOP ${STAR_TOP_${arg_BLOCK}})
  endif()
  if(NOT arg_TOP OR NOT arg_BLOCK MATCHES "^[a-z][a-z0-9_]*$")
    _starvp_refuse_block(${target} "${arg_BLOCK}")
  endif()
  if(NOT arg_SOURCES AND NOT arg_FILE_LIST)
    set(arg_FILE_LIST ${STAR_RTL_DIR}/files.f)
    if(NOT arg_PARAMETERS)
      set(arg_PARAMETERS ${STAR_SIZES_${arg_BLOCK}})
    endif()
  endif()
  if(NOT arg_OPTIMIZE)
    set(arg_OPTIMIZE -O2)
  endif()

  set(options --x-assign unique --x-initial unique)
  list(TRANSFORM arg_INCLUDE_DIRS PREPEND -I)
  list(TRANSFORM arg_DEFINES PREPEND -D)
  list(TRANSFORM arg_PARAMETERS PREPEND -G)
  list(APPEND options ${arg_INCLUDE_DIRS} ${arg_DEFINES} ${arg_PARAMETERS} ${arg_VERILATOR_ARGS})
  foreach(file_list IN LISTS arg_FILE_LIST)
    list(APPEND options -F ${file_list})
  endforeach()

  set(class Vstar_${arg_BLOCK})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.verilated)
  if(NOT DEFINED arg_SIGNALS)
    set(arg_SIGNALS ${STARVP_RTL_SIGNALS})
  endif()
  if("*" IN_LIST arg_SIGNALS)
    # As a rule it would take in genvars, for which Verilator 5.006 writes C++ that is not valid.
    list(APPEND options --public-flat-rw)
    set(arg_SIGNALS none)
  endif()
  _starvp_keep_signals(${folder}.vlt ${arg_SIGNALS})
  add_library(${target}_verilated STATIC)
  verilate(${target}_verilated SOURCES ${STAR_RTL_DIR}/verilator.vlt ${folder}.vlt ${arg_SOURCES}
           TOP_MODULE ${arg_TOP} PREFIX ${class} DIRECTORY ${folder}
           OPT_FAST ${arg_OPTIMIZE} OPT_SLOW -O0 OPT_GLOBAL -O1 VERILATOR_ARGS ${options})
  target_compile_features(${target}_verilated PUBLIC cxx_std_17)

  set(generator ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RtlPorts.cmake)
  add_custom_command(OUTPUT ${folder}/ports.cpp
    COMMAND ${CMAKE_COMMAND} -DBLOCK=${arg_BLOCK} -DTOP=${arg_TOP} -DCLASS=${class} -P ${generator}
    DEPENDS ${folder}/${class}.cpp ${generator} WORKING_DIRECTORY ${folder} VERBATIM)
  add_library(${target} OBJECT ${folder}/ports.cpp ${arg_CXX_SOURCES})
  add_dependencies(${target} ${target}_verilated)
  target_compile_definitions(${target} PRIVATE
    VM_COVERAGE=$<BOOL:$<TARGET_PROPERTY:${target}_verilated,VERILATOR_COVERAGE>>)
  target_include_directories(${target} SYSTEM PRIVATE
                             $<TARGET_PROPERTY:${target}_verilated,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(${target} PUBLIC ${target}_verilated PRIVATE star::platform)
  set_target_properties(${target} ${target}_verilated PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# Makes a starvp whose only RTL is one block, and for each seed a test that co-simulates it.
function(starvp_add_cosim program)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "BLOCK;CYCLES;TOP;OPTIMIZE"
    "SEEDS;SOURCES;FILE_LIST;INCLUDE_DIRS;DEFINES;PARAMETERS;VERILATOR_ARGS;CXX_SOURCES;SIGNALS")
  if(NOT arg_BLOCK IN_LIST STAR_BLOCKS)
    _starvp_refuse_block(${program} "${arg_BLOCK}")
  endif()
  set(rtl ${arg_UNPARSED_ARGUMENTS})
  foreach(keyword BLOCK TOP OPTIMIZE SOURCES FILE_LIST INCLUDE_DIRS DEFINES PARAMETERS
                  VERILATOR_ARGS CXX_SOURCES SIGNALS)
    if(keyword IN_LIST ARGN)
      list(APPEND rtl ${keyword} ${arg_${keyword}})
    endif()
  endforeach()
  starvp_add_rtl(${program}_rtl ${rtl})
  add_executable(${program})
  target_link_libraries(${program} PRIVATE ${program}_rtl star::cli)

  if(NOT DEFINED arg_SEEDS)
    set(arg_SEEDS 1)
  endif()
  if(DEFINED arg_CYCLES)
    list(PREPEND arg_CYCLES --cycles)
  endif()
  foreach(seed IN LISTS arg_SEEDS)
    add_test(NAME ${program}.seed${seed}
             COMMAND ${program} cosim ${arg_BLOCK} --seed ${seed} ${arg_CYCLES})
  endforeach()
endfunction()

# Writes the rules that keep Verilator from optimizing these signals away.
function(_starvp_keep_signals file)
  list(REMOVE_ITEM ARGN none)
  set(rules "`verilator_config\n")
  foreach(glob IN LISTS ARGN)
    if(NOT glob MATCHES "^[A-Za-z0-9_$*?]+$")
      message(FATAL_ERROR "SIGNALS: expected a glob for a name within a module, as *_q; found '${glob}'")
    endif()
    string(APPEND rules "public_flat_rd -module \"*\" -var \"${glob}\"\n")
  endforeach()
  file(CONFIGURE OUTPUT ${file} CONTENT "@rules@" @ONLY)
endfunction()

function(_starvp_refuse_block target found)
  list(JOIN STAR_BLOCKS ", " blocks)
  message(FATAL_ERROR "${target}: expected BLOCK and one of ${blocks}; found '${found}'")
endfunction()
