# Always compiled, so that it cannot rot. It is a program only in the build that `make fuzz` sets up.
add_library(fuzz_level_code OBJECT fuzz_level.c)
target_include_directories(fuzz_level_code PRIVATE ..)
target_link_libraries(fuzz_level_code PUBLIC carom::level)

if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
  add_executable(fuzz_level)
  target_link_libraries(fuzz_level PRIVATE fuzz_level_code)
  target_link_options(fuzz_level PRIVATE -fsanitize=fuzzer)
endif()
