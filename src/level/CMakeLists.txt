# The level reader. It is built with whatever libraries there are, and refuses a file that needs
# one of the others with the name of the package to install.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(carom_level STATIC ${sources})
target_link_libraries(carom_level PUBLIC carom)

function(use_library name header library package purpose)
  carom_find(${name} ${header} ${library} lib${library} ${library}lib)
  if(TARGET carom_found::${name})
    # Once installed, it finds the library anew: see carom-config.cmake.in.
    target_link_libraries(carom_level PRIVATE $<BUILD_INTERFACE:carom_found::${name}>
                          $<INSTALL_INTERFACE:carom::uses_${library}>)
    set_property(TARGET carom_level APPEND PROPERTY CAROM_LIBRARY_NAMES ${library})
    target_compile_definitions(carom_level PRIVATE CRL_HAVE_${name})
  else()
    carom_left_out("${purpose}" "${library} (${package})")
  endif()
endfunction()

use_library(EXPAT expat.h expat libexpat1-dev "Tiled's XML files")
use_library(JANSSON jansson.h jansson libjansson-dev "LDtk and Tiled's JSON files")
use_library(SODIUM sodium.h sodium libsodium-dev "Tiled's base64 layers")
use_library(ZLIB zlib.h z zlib1g-dev "Tiled's zlib and gzip layers")
use_library(ZSTD zstd.h zstd libzstd-dev "Tiled's zstd layers")

if(CAROM_SANITIZE)
  target_compile_definitions(carom_level PRIVATE CRL_SEPARATE_BLOCKS)
endif()
