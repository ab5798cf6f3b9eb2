# Always compiled, so that they cannot rot. They are programs only in the build that `make fuzz` sets up.
function(add_fuzzer name library)
  add_library(fuzz_${name}_code OBJECT fuzz_${name}.c)
  target_include_directories(fuzz_${name}_code PRIVATE ..)
  target_link_libraries(fuzz_${name}_code PUBLIC ${library})
  if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_${name}_code)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endfunction()

add_fuzzer(core helpers_monkey)
add_fuzzer(level carom::level)
