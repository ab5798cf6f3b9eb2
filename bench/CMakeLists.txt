# Each bench_NAME.c is a program of its own; the other C files are shared between them. A peer that
# is found defines BENCH_CHIPMUNK or BENCH_BOX2D.
file(GLOB programs CONFIGURE_DEPENDS bench_*.c)
file(GLOB shared CONFIGURE_DEPENDS *.c)
list(FILTER shared EXCLUDE REGEX "/bench_[^/]*$")

# Those of levels write files in every format.
if(NOT EXPAT_LIBRARY OR NOT JANSSON_LIBRARY OR NOT SODIUM_LIBRARY OR NOT ZLIB_LIBRARY OR NOT UNIX)
  list(FILTER programs EXCLUDE REGEX "/bench_level[^/]*$")
endif()

add_library(harness STATIC ${shared})
target_include_directories(harness PUBLIC . ../tests ../src)
target_link_libraries(harness PUBLIC carom carom_level)

carom_find(CHIPMUNK chipmunk/chipmunk.h libchipmunk.a chipmunk)
if(TARGET carom_found::CHIPMUNK)
  target_link_libraries(harness PUBLIC carom_found::CHIPMUNK $<$<BOOL:${UNIX}>:m>)
  target_compile_definitions(harness PUBLIC BENCH_CHIPMUNK)
else()
  carom_left_out("Chipmunk from the benchmarks" "Chipmunk (libchipmunk-dev)")
endif()

# Few systems package version 3, so even a strict build goes on without it.
find_package(box2d 3...<4 CONFIG QUIET)
if(box2d_FOUND)
  target_link_libraries(harness PUBLIC box2d::box2d)
  target_compile_definitions(harness PUBLIC BENCH_BOX2D)
else()
  message(STATUS "Left out Box2D from the benchmarks: needs version 3, in CMAKE_PREFIX_PATH")
endif()

add_custom_target(benchmarks)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE harness)
  add_dependencies(benchmarks ${name})
endforeach()
if(TARGET bench_level)
  target_link_libraries(bench_level PRIVATE carom_found::SODIUM carom_found::ZLIB)
  target_compile_definitions(bench_level PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
