# Finding the libraries that some parts need, and saying which parts are left out.

# Sets NAME_INCLUDE_DIR and NAME_LIBRARY, from the first of the library's names that is there. With
# both, the target carom_found::NAME passes them on.
function(carom_find name header)
  get_filename_component(folder ${header} NAME_WE) # as in SDL2/SDL.h, and cairo/cairo.h
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} ${folder})
  find_library(${name}_LIBRARY NAMES ${ARGN})
  if(${name}_INCLUDE_DIR AND ${name}_LIBRARY AND NOT TARGET carom_found::${name})
    add_library(carom_found::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(carom_found::${name} INTERFACE ${${name}_INCLUDE_DIR})
    target_link_libraries(carom_found::${name} INTERFACE ${${name}_LIBRARY})
  endif()
endfunction()

# Says which part is not built and what it needs. A strict build leaves nothing out.
function(carom_left_out part needs)
  if(CAROM_STRICT)
    message(SEND_ERROR "Cannot build ${part}: needs ${needs}")
  else()
    message(STATUS "Left out ${part}: needs ${needs}")
  endif()
endfunction()
