carom_find(POPT popt.h popt)
find_package(Iconv QUIET)
if(NOT TARGET carom_found::POPT OR NOT Iconv_FOUND)
  carom_left_out("the carom command" "popt (libpopt-dev) and iconv")
  return()
endif()

# All but main, so that the tests can reach it.
file(GLOB sources CONFIGURE_DEPENDS *.c stress/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(carom_app STATIC ${sources})
target_compile_definitions(carom_app PUBLIC _POSIX_C_SOURCE=200809L)
target_include_directories(carom_app PUBLIC .)
target_link_libraries(carom_app PUBLIC carom::level carom::carom carom_found::POPT Iconv::Iconv)
if(TARGET carom_found::JANSSON) # the level reader has looked, and said if it is missing
  target_link_libraries(carom_app PRIVATE carom_found::JANSSON)
  target_compile_definitions(carom_app PRIVATE APP_HAVE_JANSSON)
endif()

add_executable(carom_command main.c)
target_link_libraries(carom_command PRIVATE carom_app)
set_target_properties(carom_command PROPERTIES OUTPUT_NAME carom
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(play)
if(TARGET carom_play)
  target_link_libraries(carom_command PRIVATE carom_play)
endif()
