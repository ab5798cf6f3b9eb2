# Says which part is not built and what it needs. A strict build leaves nothing out.
function(carom_left_out part needs)
  if(CAROM_STRICT)
    message(SEND_ERROR "Cannot build ${part}: needs ${needs}")
  else()
    message(STATUS "Left out ${part}: needs ${needs}")
  endif()
endfunction()
