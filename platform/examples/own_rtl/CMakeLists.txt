# Tests an implementation of the SECDED codec against starvp's model. Copy this folder, and then:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX    # where starvp is installed, or its build/
#   cmake --build build && ctest --test-dir build --output-on-failure
cmake_minimum_required(VERSION 3.21)
project(own_rtl LANGUAGES CXX)

find_package(starvp REQUIRED)
enable_testing()

starvp_add_cosim(my_codec BLOCK secded TOP my_codec SOURCES my_codec.sv SEEDS 1 2 CYCLES 100000)
