cmake_minimum_required(VERSION 3.21)
project(bounce CXX)

find_package(carom REQUIRED)
add_executable(bounce main.cpp)
target_link_libraries(bounce PRIVATE carom::carom)
add_executable(walk walk.cpp)
target_link_libraries(walk PRIVATE carom::carom)
