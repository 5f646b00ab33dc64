# The language level, warnings and floating-point rules of every target in this project.
function(mapwright_compile_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  # A fused multiply-add rounds differently, and a seed must give the same bits on every machine.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wvla -Wformat=2
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>)
  if(MINGW)
    target_compile_definitions(${target} PRIVATE __USE_MINGW_ANSI_STDIO) # for printf's %zu and %llu
    target_compile_options(${target} PRIVATE -Wno-float-conversion) # which its own isnan and isfinite draw
  endif()
  if(MAPWRIGHT_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(MAPWRIGHT_SANITIZERS)
    target_compile_options(${target} PRIVATE
      -fsanitize=${MAPWRIGHT_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PRIVATE -fsanitize=${MAPWRIGHT_SANITIZERS})
    if(MAPWRIGHT_SANITIZERS MATCHES "fuzzer") # see tests/fuzz/fuzzer.c
      target_compile_options(${target} PRIVATE -fsanitize-recover=pointer-overflow)
    endif()
  endif()
endfunction()
