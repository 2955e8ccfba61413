find_package(GTest QUIET)
if(NOT GTest_FOUND)
  include(FetchContent)
  FetchContent_Declare(googletest GIT_REPOSITORY https://github.com/google/googletest.git GIT_TAG v1.15.2 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(googletest)
endif()

# One program for each folder. Tests include their helpers from tests/cpp.
foreach(folder core discs match world)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_include_directories(${folder}_tests PRIVATE .)
    target_link_libraries(${folder}_tests PRIVATE carom GTest::gtest_main)
    # GoogleTest's headers cost more to compile than most test files.
    target_precompile_headers(${folder}_tests PRIVATE <gtest/gtest.h>)
    target_compile_options(${folder}_tests PRIVATE $<IF:$<BOOL:${CAROM_SANITIZE}>,-O0,-O1>)
    add_test(NAME ${folder} COMMAND ${folder}_tests)
  endif()
endforeach()

add_executable(play_scene ../engines/native.cpp)
target_link_libraries(play_scene PRIVATE carom)

# It tests all pairs of thousands of discs, which takes minutes unoptimised.
set_source_files_properties(discs/reference.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

add_subdirectory(../fuzz fuzz)
