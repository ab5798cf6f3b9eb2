# WebAssembly, with Clang and Debian's wasi-libc. Node runs the programs.
set(triple wasm32-wasi)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET ${triple})
# The default stack of 64 KiB is too small. Placed first, it traps when it overflows, and does not
# write over the data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576,--stack-first")
# With V8's fast calls, Node 20 itself crashes after a program that has grown its memory much.
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings --experimental-wasi-unstable-preview1
    --no-turbo-fast-api-calls ${CMAKE_CURRENT_LIST_DIR}/run_wasi.mjs)
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
