cmake_minimum_required(VERSION 3.21)
file(READ package.json manifest)
string(JSON version GET ${manifest} version)
project(carom VERSION ${version} LANGUAGES CXX)

option(CAROM_SIMD "Build the WebAssembly core with SIMD" ON)
option(CAROM_NAMES "Keep function names in the WebAssembly core, for profiles" OFF)
option(CAROM_SANITIZE "Build natively with AddressSanitizer and UBSan" OFF)
option(CAROM_CHECKED "Check indexes, assert invariants and validate after each stage" OFF)
option(CAROM_TESTS "Build the native tests, which need GoogleTest" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_compile_options(-fno-math-errno -Wall -Wextra)
include_directories(cpp cpp/include)
add_compile_definitions($<$<BOOL:${CAROM_CHECKED}>:CAROM_CHECKED>)

if(EMSCRIPTEN)
  add_compile_options(-O2 -DNDEBUG -fno-exceptions -fno-threadsafe-statics -fno-c++-static-destructors
                      $<$<BOOL:${CAROM_SIMD}>:-msimd128>)
elseif(CAROM_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer ${sanitizers})
  add_link_options(${sanitizers})
else()
  add_compile_options(-O2 -g1)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

# Each folder is one translation unit, so that a step's stages inline across its files.
add_library(carom STATIC)
add_library(carom::carom ALIAS carom)
target_compile_features(carom PUBLIC cxx_std_20)
target_include_directories(carom INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include>)
# A fused multiply-add rounds differently. A game's own sums decide its results too, so the flag goes with the target.
target_compile_options(carom PUBLIC -ffp-contract=off)
set_target_properties(carom PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

# The download is small because only the loops over all bodies are compiled for speed. These are regular expressions for
# the start of a path under cpp. What no frame runs, such as building and decoding, is compiled for the least size.
set(rarely_run "world/balls/(between_steps|joint_edits|presses)" world/save/snapshot "world/state/(layers|attachments|hitboxes)" match/lineup
               discs/save/snapshot_tiles)
set(hot core/ discs/ match/ world/batch/ world/broadphase/ "world/balls/(solver|reach_grid|pairs|each_ball)"
        "world/motion/(solver/|integrate|regions|pass|nodes|islands)" "world/contacts/(sensor_pairs|target_grid)"
        "world/tiles/(tile_cast|tiles|occupancy)")
list(JOIN rarely_run "|" rarely_run)
list(JOIN hot "|" hot)
foreach(level Oz Os)
  add_library(carom_${level} OBJECT)
  set_target_properties(carom_${level} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(carom_${level} PRIVATE -ffp-contract=off $<$<BOOL:${EMSCRIPTEN}>:-${level}>)
  target_sources(carom PRIVATE $<TARGET_OBJECTS:carom_${level}>)
endforeach()

foreach(folder core discs match world)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/${folder}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  foreach(source ${sources})
    if(source MATCHES /cpp/world/api/checked/)
      # The TypeScript wrapper checks its own arguments, so none of this is in the download.
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP checked)
      if(NOT EMSCRIPTEN)
        target_sources(carom PRIVATE ${source})
      endif()
    elseif(source MATCHES "/cpp/(${rarely_run})")
      target_sources(carom_Oz PRIVATE ${source})
    elseif(source MATCHES "/cpp/(${hot})")
      target_sources(carom PRIVATE ${source})
    else()
      target_sources(carom_Os PRIVATE ${source})
    endif()
  endforeach()
endforeach()

if(EMSCRIPTEN)
  # It unpacks the scalar core too, so it has no SIMD.
  add_executable(unpacker cpp/bindings/unpack.cpp)
  set_target_properties(unpacker PROPERTIES SUFFIX .wasm)
  target_compile_options(unpacker PRIVATE -Os -mno-simd128)
  target_link_options(unpacker PRIVATE -Oz -Wno-version-check --no-entry -sINITIAL_HEAP=0)

  set(host ${PROJECT_SOURCE_DIR}/cpp/bindings/host.js)
  add_link_options(
    -O3 -Wno-version-check --no-entry --profiling-funcs
    # Inlining every function that has one caller leaves V8 a step too large to keep its loops in registers.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=80
    # The wrapper hands over a compiled module, so the glue holds no loading code to trouble a bundler.
    -sMINIMAL_RUNTIME -sMODULARIZE -sEXPORT_ES6 -sEXPORT_KEEPALIVE -sENVIRONMENT=web -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sMALLOC=emmalloc
    -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05
    -sINITIAL_HEAP=1MB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=256KB)

  foreach(name runtime discs match boxes)
    add_library(${name}_bindings OBJECT cpp/bindings/${name}.cpp)
    target_link_libraries(${name}_bindings PRIVATE carom)
    target_compile_options(${name}_bindings PRIVATE -Os)
  endforeach()

  # In the order of their names, alike functions lie close enough for gzip to notice.
  execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config${EMCC_SUFFIX} BINARYEN_ROOT
                  OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(sort_functions ${binaryen}/bin/wasm-opt --reorder-functions-by-name --optimize-level=3 --optimize-stack-ir
                     --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int
                     $<IF:$<BOOL:${CAROM_NAMES}>,--debuginfo,--strip-debug>)

  # A module holds what its bindings reach.
  function(add_module name)
    add_executable(${name} $<TARGET_OBJECTS:runtime_bindings>)
    target_link_libraries(${name} PRIVATE ${ARGN} carom embind --js-library=${host})
    set_target_properties(${name} PROPERTIES LINK_DEPENDS ${host})
    add_custom_command(TARGET ${name} POST_BUILD COMMAND ${sort_functions} ${name}.wasm -o ${name}.wasm VERBATIM)
  endfunction()
  add_module(core discs_bindings match_bindings boxes_bindings)
  if(CAROM_SIMD)
    add_module(discs discs_bindings match_bindings)
    add_module(boxes boxes_bindings)
  endif()
else()
  include(cmake/install.cmake)
  if(CAROM_TESTS)
    enable_testing()
    add_subdirectory(tests/cpp)
  endif()
endif()
