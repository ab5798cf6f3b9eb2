# The examples are run, and so is each C block of the README and the manual. One without a main is
# the body of one.
function(add_example_test target source)
  add_test(NAME ${target} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${target}> -DSOURCE=${source}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/run.cmake)
  set_tests_properties(${target} PROPERTIES LABELS examples TIMEOUT 120)
endfunction()

file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
foreach(source ${examples})
  get_filename_component(name ${source} NAME_WE)
  if(TARGET example_${name})
    add_example_test(example_${name} ${source})
  endif()
endforeach()

function(add_listing_test target code)
  # Copied only when it changes, so that an edit to the prose compiles nothing.
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.c)
  file(WRITE ${source}.new "${code}\n")
  file(COPY_FILE ${source}.new ${source} ONLY_IF_DIFFERENT)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE carom::level)
  add_example_test(${target} ${source})
endfunction()

set(before_body "#include <carom/carom.h>\n#include <carom/level.h>\n#include <stdio.h>\n")
string(APPEND before_body "int main(void) {\n")
set(after_body "\nreturn carom_last_error().status != CAROM_OK;\n}")

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page ${pages})
  get_filename_component(name ${page} NAME_WE)
  file(READ ${page} rest)
  set(number 0)
  while(rest MATCHES "\n```c\n(.*)")
    set(rest "${CMAKE_MATCH_1}")
    math(EXPR number "${number} + 1")
    string(FIND "${rest}" "\n```" end)
    string(SUBSTRING "${rest}" 0 ${end} code)
    if(code MATCHES "int main\\(")
      add_listing_test(listing_${name}_${number} "${code}")
    else()
      add_listing_test(listing_${name}_${number} "${before_body}${code}${after_body}")
    endif()
  endwhile()
endforeach()

add_test(NAME manual WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake)
set_tests_properties(manual PROPERTIES LABELS examples)
