# A project of its own, which the coverage and mutation tools configure: a co-simulation of each of
# BLOCKS, from FILE_LIST and with VERILATOR_ARGS.
cmake_minimum_required(VERSION 3.21)
project(instrumented LANGUAGES C CXX)

find_package(starvp REQUIRED)

# Inlining must not depend on the size of what is added, or instances would not share their code.
foreach(block IN LISTS BLOCKS)
  starvp_add_cosim(cosim_${block} BLOCK ${block} FILE_LIST ${FILE_LIST}
                   PARAMETERS ${STAR_SIZES_${block}}
                   VERILATOR_ARGS --inline-mult 0 ${VERILATOR_ARGS} OPTIMIZE -O1 SIGNALS none)
endforeach()
