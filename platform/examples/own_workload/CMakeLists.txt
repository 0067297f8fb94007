cmake_minimum_required(VERSION 3.21)
project(own_workload CXX)

find_package(starvp REQUIRED)

add_library(histogram MODULE histogram.cpp)
target_link_libraries(histogram PRIVATE star::workload)
