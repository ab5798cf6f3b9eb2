# Runs PROGRAM, which must succeed and print what the "// Prints: " comments in SOURCE promise.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
file(READ ${SOURCE} code)
string(REPLACE ";" "," code "${code}") # a semicolon would split a CMake list
string(REPLACE ";" "," output "${output}")
string(REGEX MATCHALL "// Prints: [^\n]*" promises "${code}")
foreach(promise IN LISTS promises)
  string(REPLACE "// Prints: " "" line "${promise}")
  string(FIND "\n${output}" "\n${line}\n" at)
  if(at EQUAL -1)
    message(FATAL_ERROR "${SOURCE} promises \"${line}\", but printed:\n${output}")
  endif()
endforeach()
