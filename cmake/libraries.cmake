# The core and the level reader, as static libraries. install.cmake adds the shared ones.
file(GLOB carom_core_sources CONFIGURE_DEPENDS src/base/*.c src/shape/*.c src/index/*.c
     src/world/*.c src/motion/*.c)

# With ONE_UNIT the files are compiled together, so that calls between them can be inlined.
function(carom_add_core name type)
  cmake_parse_arguments(PARSE_ARGV 2 core ONE_UNIT "" "")
  add_library(${name} ${type} ${carom_core_sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${core_ONE_UNIT} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    target_compile_options(${name} PRIVATE -include${PROJECT_SOURCE_DIR}/src/base/unfused.h)
    # GCC pairs up the halves of a vector argument by way of the stack, which stalls the processor.
    target_compile_options(${name} PRIVATE -fno-tree-slp-vectorize)
  endif()
  if(UNIX)
    target_link_libraries(${name} PUBLIC m)
  endif()
endfunction()

carom_add_core(carom STATIC ONE_UNIT)
add_library(carom::carom ALIAS carom)

add_subdirectory(src/level)
add_library(carom::level ALIAS carom_level)
