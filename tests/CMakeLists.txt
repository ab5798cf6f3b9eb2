# Each tests/FOLDER/test_NAME.c is a program of its own. The other C files in its folder, and those
# in tests/support, are helpers that it can call.
if(CMAKE_CROSSCOMPILING)
  set(CMOCKA_INCLUDE_DIR portability)
else()
  find_path(CMOCKA_INCLUDE_DIR cmocka.h)
  find_library(CMOCKA_LIBRARY cmocka)
  if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
    carom_left_out("the tests" "cmocka (libcmocka-dev)")
    return()
  endif()
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(CAROM_TEST_ONE_UNIT)
  set(core carom)
else()
  # After an edit, only that file is compiled again.
  carom_add_core(carom_by_file STATIC)
  set(core carom_by_file)
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC . ../include ../src ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC ${CMOCKA_LIBRARY})

function(add_test_folder folder library)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/test_*.c)
  file(GLOB helpers CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  if(NOT CMAKE_USE_PTHREADS_INIT)
    list(FILTER programs EXCLUDE REGEX "/test_threads.c$")
  endif()
  set(libraries test_support ${library})
  if(helpers)
    add_library(helpers_${folder} STATIC ${helpers})
    target_link_libraries(helpers_${folder} PUBLIC ${libraries})
    set(libraries helpers_${folder})
  endif()
  foreach(source ${programs})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${libraries})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 120)
    if(folder IN_LIST core_folders)
      set_property(TEST ${name} APPEND PROPERTY LABELS core)
      add_dependencies(core_tests ${name})
    endif()
  endforeach()
endfunction()

# For tests that read the project's files, such as SOURCE_DIR "/examples/levels".
add_compile_definitions(SOURCE_DIR="${PROJECT_SOURCE_DIR}")

find_package(Threads QUIET)
set(core_folders base shape index world motion monkey)
add_custom_target(core_tests)
foreach(folder ${core_folders})
  add_test_folder(${folder} ${core})
endforeach()
if(TARGET test_threads)
  target_link_libraries(test_threads PRIVATE Threads::Threads)
endif()
if(CAROM_TEST_RACES)
  # ThreadSanitizer cannot share a program with the other sanitizers, so it has a core of its own.
  carom_add_core(carom_for_races STATIC ONE_UNIT)
  target_compile_options(carom_for_races PUBLIC -fsanitize=thread -O1 -g1)
  target_link_options(carom_for_races PUBLIC -fsanitize=thread)
  add_executable(test_threads_for_races world/test_threads.c)
  target_link_libraries(test_threads_for_races PRIVATE test_support carom_for_races Threads::Threads)
  add_test(NAME test_threads_for_races COMMAND test_threads_for_races)
  set_tests_properties(test_threads_for_races PROPERTIES LABELS world TIMEOUT 120)
endif()
add_test_folder(level carom_level)
if(TARGET carom_app)
  add_test_folder(app carom_app)
endif()
if(TARGET carom_play)
  add_test_folder(app/play carom_play)
  add_test(NAME play COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/app/play/play.sh
           $<TARGET_FILE:carom_command> ${PROJECT_SOURCE_DIR}/examples/levels/cavern.tmx)
  set_tests_properties(play PROPERTIES LABELS app/play TIMEOUT 120)
endif()

add_test_folder(bench ${core})
target_sources(test_harness PRIVATE ../bench/harness.c)
target_include_directories(test_harness PRIVATE ../bench)

add_subdirectory(examples)
add_subdirectory(fuzz)
if(CAROM_PYTHON)
  add_subdirectory(python)
endif()

if(TARGET carom_command)
  find_package(EXPAT REQUIRED) # reads the SVG back
  target_link_libraries(test_svg PRIVATE EXPAT::EXPAT)
  add_test(NAME command COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/app/command.sh
           $<TARGET_FILE:carom_command> ${PROJECT_SOURCE_DIR}/examples/levels/cavern.tmx)
  set_tests_properties(command PROPERTIES LABELS app TIMEOUT 120)
endif()

if(UNIX)
  add_test(NAME need COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/install/need.sh)
endif()

if(UNIX AND NOT CAROM_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME layering COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/layering.sh ${CMAKE_C_COMPILER})
endif()

if(CAROM_INSTALL AND UNIX AND NOT CAROM_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME installed
           COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/install/installed.sh ${PROJECT_BINARY_DIR})
  add_test(NAME subdirectory
           COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/install/parent
                   ${CMAKE_CURRENT_BINARY_DIR}/parent --build-generator ${CMAKE_GENERATOR}
                   --build-target game --build-noclean --test-command game)
  set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/portability)
  add_test(NAME drop_in COMMAND sh ${scripts}/drop_in.sh ${CMAKE_C_COMPILER} -O3 -march=native)
  add_test(NAME drop_in_refusals COMMAND sh ${scripts}/refusals.sh ${CMAKE_C_COMPILER})
  set_tests_properties(installed subdirectory drop_in drop_in_refusals
                       PROPERTIES LABELS install TIMEOUT 300 COST 10)
endif()
