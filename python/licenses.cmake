# A wheel that is passed on holds the level reader's libraries, so it holds their licences too.
# Each is taken from the package that the library came in: Debian's, an RPM, Homebrew's or vcpkg's.
set(libraries jansson sodium zstd)
if(NOT APPLE) # whose system has it
  list(APPEND libraries expat)
endif()

cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST prefixes)
foreach(name ${libraries})
  find_file(CAROM_LICENSE_OF_${name} NAMES copyright LICENSE COPYING REQUIRED NO_DEFAULT_PATH
            PATHS ${CMAKE_PREFIX_PATH} ${prefixes} ${CMAKE_SYSTEM_PREFIX_PATH}
            PATH_SUFFIXES share/doc/lib${name}-dev share/doc/lib${name}1-dev
                          share/licenses/${name} share/licenses/lib${name}
                          opt/${name} opt/lib${name} share/${name} share/lib${name})
  file(REAL_PATH ${CAROM_LICENSE_OF_${name}} license)
  install(FILES ${license} RENAME ${name} DESTINATION ${SKBUILD_METADATA_DIR}/licenses/bundled)
endforeach()
