# The readers are built twice: to replay inputs, with time to finish them, and for libFuzzer, which wants many.
function(mapwright_fuzz_readers target milliseconds)
  target_sources(${target} PRIVATE readers.c service.c)
  target_compile_definitions(${target} PRIVATE FUZZ_MILLISECONDS=${milliseconds})
  if(TARGET mapwright_server)
    target_link_libraries(${target} PRIVATE mapwright_server)
  endif()
endfunction()

mapwright_fuzz_readers(test_fuzz_inputs 20000)

if(MAPWRIGHT_SANITIZERS MATCHES "fuzzer-no-link")
  add_executable(fuzzer fuzzer.c mutator.c)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer LINKER:--wrap=__ubsan_handle_pointer_overflow)
  mapwright_fuzz_readers(fuzzer 100)
else()
  add_library(fuzzer OBJECT fuzzer.c mutator.c) # for the compiler and the linter to judge
endif()
mapwright_compile_options(fuzzer)
target_link_libraries(fuzzer PRIVATE test_support)
