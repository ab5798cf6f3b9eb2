# A game that uses the installed package: from C and C++, with each kind of library.
cmake_minimum_required(VERSION 3.21)
project(consumer C CXX)

add_compile_options(-Wall -Wextra -Wpedantic -Werror)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON) # so that a warning in a public header shows

find_package(carom 0.1 REQUIRED)
foreach(kind "" _shared)
  foreach(language c cpp)
    add_executable(game_${language}${kind} game.${language})
    target_link_libraries(game_${language}${kind} PRIVATE carom::carom${kind})
  endforeach()
  add_executable(game_level${kind} ../../../examples/level.c)
  target_link_libraries(game_level${kind} PRIVATE carom::level${kind})
endforeach()

file(GLOB examples ../../../examples/*.c)
list(FILTER examples EXCLUDE REGEX "/level\\.c$")
foreach(source ${examples})
  get_filename_component(name ${source} NAME_WE)
  add_executable(game_${name} ${source})
  target_link_libraries(game_${name} PRIVATE carom::carom)
endforeach()
