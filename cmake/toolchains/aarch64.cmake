# Linux on AArch64, with Debian's cross compiler. QEMU runs the programs.
set(triple aarch64-linux-gnu)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER ${triple}-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/${triple})
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
