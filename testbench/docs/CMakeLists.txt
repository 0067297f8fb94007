# A test for each page that shows commands.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
list(APPEND pages ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
  file(STRINGS ${page} blocks REGEX "^ *```sh$")
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${page})
  if(blocks)
    add_test(NAME Docs.${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-page ${page} ${PROJECT_BINARY_DIR})
    set_tests_properties(Docs.${name} PROPERTIES TIMEOUT 600
                         ENVIRONMENT "CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}")
  endif()
endforeach()
