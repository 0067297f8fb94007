# The optional parts: the module that runs cores, and what firmware is built with.

pkg_check_modules(Unicorn IMPORTED_TARGET unicorn>=2)
if(Unicorn_FOUND)
  add_library(starvp_unicorn MODULE unicorn/unicorn_engine.cpp)
  target_include_directories(starvp_unicorn PRIVATE ${PROJECT_SOURCE_DIR} ${STAR_INCLUDE_DIR})
  target_link_libraries(starvp_unicorn PRIVATE PkgConfig::Unicorn star_warnings)
  add_dependencies(starvp starvp_unicorn)
  install(TARGETS starvp_unicorn LIBRARY DESTINATION lib)
else()
  message(STATUS "Unicorn was not found: this starvp will not run firmware")
endif()

set(headers sdk/star_board.h sdk/star_firmware.h sdk/star_nic.h)
foreach(header IN LISTS headers)
  get_filename_component(name ${header} NAME)
  star_publish(${header} ${name})
endforeach()

find_program(STARVP_RISCV_GCC riscv64-unknown-elf-gcc)
find_program(STARVP_RISCV_AR riscv64-unknown-elf-ar)
if(NOT STARVP_RISCV_GCC OR NOT STARVP_RISCV_AR)
  message(STATUS "riscv64-unknown-elf-gcc was not found: no firmware will be built")
  return()
endif()

set(sdk ${CMAKE_CURRENT_SOURCE_DIR}/sdk)
configure_file(starvp-riscv-cc ${PROJECT_BINARY_DIR}/bin/starvp-riscv-cc COPYONLY)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/starvp)
file(CREATE_LINK ${sdk} ${PROJECT_BINARY_DIR}/share/starvp/firmware SYMBOLIC)

# Compiles one source with starvp-riscv-cc. Further arguments are options.
function(star_cross_compile output source)
  get_filename_component(folder ${output} DIRECTORY)
  get_filename_component(name ${output} NAME)
  file(MAKE_DIRECTORY ${folder})
  set(compiler ${PROJECT_BINARY_DIR}/bin/starvp-riscv-cc)
  set(depends ${compiler})
  if(NOT "-c" IN_LIST ARGN)
    list(APPEND depends star_firmware ${PROJECT_BINARY_DIR}/lib/libstar_firmware.a
                        ${PROJECT_SOURCE_DIR}/platform/riscv/sdk/firmware.ld)
  endif()
  add_custom_command(OUTPUT ${output} DEPENDS ${source} ${depends} DEPFILE ${name}.d VERBATIM
    COMMAND ${compiler} -g -Wall -Wextra -MD -MF ${name}.d ${ARGN} ${source} -o ${output})
endfunction()

set(objects ${CMAKE_CURRENT_BINARY_DIR}/start.o ${CMAKE_CURRENT_BINARY_DIR}/runtime.o)
star_cross_compile(${CMAKE_CURRENT_BINARY_DIR}/start.o ${sdk}/start.S -c)
# Or the compiler would turn memset's loop into a call of memset.
star_cross_compile(${CMAKE_CURRENT_BINARY_DIR}/runtime.o ${sdk}/runtime.c -c -ffreestanding)
set(library ${PROJECT_BINARY_DIR}/lib/libstar_firmware.a)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_custom_command(OUTPUT ${library} DEPENDS ${objects} VERBATIM
                   COMMAND ${STARVP_RISCV_AR} rcs ${library} ${objects})
add_custom_target(star_firmware DEPENDS ${library})
add_dependencies(starvp star_firmware)

# A target that makes NAME.elf in `folder` from each source.
function(star_add_firmware target folder)
  foreach(source IN LISTS ARGN)
    get_filename_component(name ${source} NAME_WE)
    get_filename_component(source ${source} ABSOLUTE)
    star_cross_compile(${folder}/${name}.elf ${source})
    list(APPEND images ${folder}/${name}.elf)
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${images})
endfunction()

file(GLOB examples CONFIGURE_DEPENDS ../examples/firmware/*.c ../examples/firmware/*.cpp)
star_add_firmware(firmware_examples ${PROJECT_BINARY_DIR}/examples ${examples})

install(PROGRAMS starvp-riscv-cc DESTINATION bin)
install(FILES ${library} DESTINATION lib)
install(FILES ${headers} DESTINATION include)
install(DIRECTORY sdk/ DESTINATION share/starvp/firmware)
