# Windows on x86-64, with Debian's MinGW. Wine runs the programs.
set(triple x86_64-w64-mingw32)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER ${triple}-gcc)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static) # Wine does not look where MinGW keeps its DLLs
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
