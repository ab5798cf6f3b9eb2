# The level reader. It is built with whatever libraries there are, and refuses a file that needs
# one of the others with the name of the package to install.
add_library(carom_level_needs INTERFACE IMPORTED GLOBAL)

function(use_library name header library package purpose)
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY NAMES ${library} lib${library})
  if(${name}_INCLUDE_DIR AND ${name}_LIBRARY)
    target_include_directories(carom_level_needs INTERFACE ${${name}_INCLUDE_DIR})
    target_link_libraries(carom_level_needs INTERFACE ${${name}_LIBRARY})
    target_compile_definitions(carom_level_needs INTERFACE CRM_HAVE_${name})
    set(CAROM_LEVEL_LIBS "${CAROM_LEVEL_LIBS} -l${library}" PARENT_SCOPE)
  else()
    carom_left_out("${purpose}" "${library} (${package})")
  endif()
endfunction()

use_library(EXPAT expat.h expat libexpat1-dev "Tiled's XML files")
use_library(JANSSON jansson.h jansson libjansson-dev "LDtk and Tiled's JSON files")
use_library(NETTLE nettle/base64.h nettle nettle-dev "Tiled's base64 layers")
use_library(ZLIB zlib.h z zlib1g-dev "Tiled's zlib and gzip layers")
use_library(ZSTD zstd.h zstd libzstd-dev "Tiled's zstd layers")
set(CAROM_LEVEL_LIBS "${CAROM_LEVEL_LIBS}" PARENT_SCOPE) # for pkg-config

function(carom_add_level name type core)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/*.c)
  add_library(${name} ${type} ${sources})
  # The installed target names the libraries themselves.
  get_property(libraries TARGET carom_level_needs PROPERTY INTERFACE_LINK_LIBRARIES)
  target_link_libraries(${name} PUBLIC ${core}
                        PRIVATE $<BUILD_INTERFACE:carom_level_needs> ${libraries})
  target_compile_definitions(${name} PRIVATE
                             $<$<BOOL:${CAROM_SANITIZE}>:CRM_LEVEL_SEPARATE_BLOCKS>)
endfunction()

carom_add_level(carom_level STATIC carom)
