# pytest and stubtest, on the package in the build tree. Python_EXECUTABLE must have the tools.
find_package(Python REQUIRED COMPONENTS Interpreter)
set(CAROM_CLASSIC_PYGAME "" CACHE PATH "A folder with pygame, to test against beside pygame-ce")

set(package ${PROJECT_BINARY_DIR}/python)
set(environment PYTHONDONTWRITEBYTECODE=1 PYTHONDEVMODE=1
                HYPOTHESIS_STORAGE_DIRECTORY=${CMAKE_CURRENT_BINARY_DIR}/hypothesis)
if(CAROM_SANITIZE)
  # The interpreter is not sanitized, and keeps memory until it exits: test_memory.py finds leaks.
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so OUTPUT_VARIABLE asan
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND environment LD_PRELOAD=${asan} ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc)
endif()

function(add_python_test name extra_environment)
  add_test(NAME ${name} COMMAND Python::Interpreter -m ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS python TIMEOUT 300 COST 10
                       ENVIRONMENT "${environment};PYTHONPATH=${package};${extra_environment}")
endfunction()

set(pytest pytest -q --capture=sys) # a sanitizer's report must outlive the process
add_python_test(python CAROM_TEST_PYGAME=pygame-ce ${pytest})
if(CAROM_CLASSIC_PYGAME AND NOT CAROM_SANITIZE)
  add_python_test(python_classic_pygame
                  "CAROM_TEST_PYGAME=pygame;PYTHONPATH=${package}:${CAROM_CLASSIC_PYGAME}"
                  ${pytest} -k "sprites or pygame or examples")
endif()
if(NOT CAROM_SANITIZE)
  add_python_test(python_stubs "" mypy.stubtest carom._carom --mypy-config-file pyproject.toml
                  --allowlist tests/python/stubtest_allowlist.txt --ignore-unused-allowlist)
endif()
