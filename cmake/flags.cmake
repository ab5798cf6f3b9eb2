# How everything in this project is compiled. None of it reaches a project that uses Carom.
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(MSVC)
  add_compile_options(/W3 /fp:precise $<$<BOOL:${CAROM_STRICT}>:/WX>)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wvla -Wstrict-prototypes
                      $<$<BOOL:${CAROM_STRICT}>:-Werror>)
  # Hot tests join with & on purpose, to spare a branch.
  add_compile_options(-Wno-bitwise-instead-of-logical)
  # A fused multiply-add rounds differently, and only some processors have one. Without errno, a
  # square root is one instruction.
  add_compile_options(-ffp-contract=off -fno-math-errno)
  if(MINGW)
    # Its isnan and signbit convert to float, in a branch that is not taken.
    add_compile_options(-Wno-float-conversion)
    add_link_options(-static-libgcc) # so that a game ships no DLL of the compiler's
  endif()
endif()

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # Public functions may be inlined into each other, and a program keeps only those that it calls.
  add_compile_options(-fno-semantic-interposition -ffunction-sections -fdata-sections)
  add_link_options(LINKER:--gc-sections)
endif()

if(CAROM_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()
