set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# The platform knows Open MPI's and Sandia OpenSHMEM's libraries by their names.
include_directories(${STAR_INCLUDE_DIR})
add_library(mock_housekeeping SHARED mock/housekeeping.c)
set_target_properties(mock_housekeeping PROPERTIES OUTPUT_NAME open-pal)
add_library(mock_mpi SHARED mock/mpi.c)
set_target_properties(mock_mpi PROPERTIES OUTPUT_NAME mpi)
target_link_libraries(mock_mpi PRIVATE mock_housekeeping star_warnings)
add_executable(mock_mpi_program mock/program.c)
target_link_libraries(mock_mpi_program PRIVATE mock_mpi star_warnings)
add_dependencies(system_tests mock_mpi_program)
add_library(mock_shmem SHARED mock/shmem.c)
set_target_properties(mock_shmem PROPERTIES OUTPUT_NAME sma)
target_link_libraries(portals_cases PRIVATE mock_shmem)

# The examples check their own answers. Here they run on the system's MPI, which has no Portals;
# scripts/clients runs them on the platform.
find_package(MPI COMPONENTS C)
if(NOT MPI_FOUND)
  return()
endif()
file(GLOB programs CONFIGURE_DEPENDS *.c ${PROJECT_SOURCE_DIR}/platform/examples/mpi/*.c)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(native_${name} ${source})
  target_link_libraries(native_${name} PRIVATE MPI::MPI_C m star_warnings)
  add_test(NAME MpiExamples.${name}
           COMMAND ${PROJECT_SOURCE_DIR}/scripts/native-mpirun -n 4 $<TARGET_FILE:native_${name}>)
endforeach()
add_library(shmem_example OBJECT ${PROJECT_SOURCE_DIR}/platform/examples/shmem/random_access.c)
target_link_libraries(shmem_example PRIVATE MPI::MPI_C star_warnings)
