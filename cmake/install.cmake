# The shared libraries, and what `cmake --install` puts in place.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The installed libraries find each other wherever the tree is moved.
if(APPLE)
  set(CMAKE_INSTALL_RPATH @loader_path)
else()
  set(CMAKE_INSTALL_RPATH $ORIGIN)
endif()

# For the .pc files, which also work from wherever they stand.
set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_includes ${pc_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/carom)

# Installs the targets TARGET and TARGET_shared, as carom::NAME and carom::NAME_shared.
function(carom_install_library target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  # Until version 1, a minor release may change the ABI.
  set_target_properties(${target}_shared PROPERTIES EXPORT_NAME ${name}_shared
                        VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(NOT MSVC) # where the import library would take the static one's name
    set_target_properties(${target}_shared PROPERTIES OUTPUT_NAME ${target})
  endif()
  target_compile_definitions(${target}_shared PRIVATE CAROM_BUILDING_SHARED)
  add_library(carom::${name}_shared ALIAS ${target}_shared)

  install(TARGETS ${target} ${target}_shared EXPORT carom
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  string(REPLACE _ - module ${target})
  configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

carom_add_core(carom_shared SHARED ONE_UNIT)
carom_install_library(carom carom)

# The shared level reader is the static one again, over the shared core.
get_target_property(level_files carom_level SOURCES)
get_target_property(level_links carom_level LINK_LIBRARIES)
list(REMOVE_ITEM level_links carom)
add_library(carom_level_shared SHARED ${level_files})
target_link_libraries(carom_level_shared PUBLIC carom_shared PRIVATE ${level_links})
target_compile_definitions(carom_level_shared
                           PRIVATE $<TARGET_PROPERTY:carom_level,COMPILE_DEFINITIONS>)
get_property(level_libraries TARGET carom_level PROPERTY CAROM_LIBRARY_NAMES)
foreach(library ${level_libraries})
  string(APPEND pc_level_libraries " -l${library}")
endforeach()
carom_install_library(carom_level level)

install(DIRECTORY include/carom DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
if(TARGET carom_command)
  install(TARGETS carom_command)
endif()

install(EXPORT carom NAMESPACE carom:: FILE carom-targets.cmake DESTINATION ${package_dir})
configure_file(cmake/carom-config.cmake.in carom-config.cmake @ONLY)
write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/carom-config.cmake
              ${PROJECT_BINARY_DIR}/carom-config-version.cmake DESTINATION ${package_dir})
