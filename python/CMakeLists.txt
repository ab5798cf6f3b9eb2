# The extension carom._carom. The build tree's python/ folder is an importable copy of the package.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)

# At configure time, so that clang-tidy finds the header without a build.
set(stub ${CMAKE_CURRENT_SOURCE_DIR}/carom/_carom.pyi)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stub} bindings.py)
execute_process(COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/bindings.py ${stub}
                        ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
Python_add_library(_carom MODULE WITH_SOABI ${sources} ${CMAKE_CURRENT_BINARY_DIR}/bindings.c)
target_include_directories(_carom PRIVATE src ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(_carom PRIVATE carom_level)
set_target_properties(_carom PROPERTIES UNITY_BUILD_BATCH_SIZE 0
                      LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}/carom>)
if(NOT CMAKE_EXPORT_COMPILE_COMMANDS) # clang-tidy needs a command for each file
  set_target_properties(_carom PROPERTIES UNITY_BUILD ON)
endif()
if(NOT MSVC)
  # CPython's tables are mostly left empty, and its callbacks have parameters that few need.
  target_compile_options(_carom PRIVATE -Wno-missing-field-initializers -Wno-unused-parameter)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # This copy of Carom, and its last error, are the module's own; and calls go straight to CPython.
  target_link_options(_carom PRIVATE LINKER:--exclude-libs,ALL)
  target_compile_options(_carom PRIVATE -fno-plt)
endif()

if(SKBUILD)
  install(TARGETS _carom DESTINATION carom)
  option(CAROM_BUNDLE_LICENSES "The wheel will hold the libraries that it links to" OFF)
  if(CAROM_BUNDLE_LICENSES)
    include(licenses.cmake)
  endif()
else()
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} carom/*.py*)
  foreach(file ${files})
    configure_file(${file} ${file} COPYONLY)
  endforeach()
endif()
