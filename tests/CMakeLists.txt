pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
mapwright_compile_options(test_support)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC mapwright PkgConfig::CMOCKA PkgConfig::JANSSON PNG::PNG Threads::Threads m)
mapwright_use_optional_libraries(test_support PUBLIC)
target_compile_definitions(test_support PUBLIC
  _XOPEN_SOURCE=700
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  BUILD_FOLDER="${PROJECT_BINARY_DIR}")

# One program a file. A program whose tests all need ../shared exits with 77 when that is absent.
file(GLOB test_sources CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  mapwright_compile_options(${name})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()

add_subdirectory(fuzz)

add_executable(digests portable/digests.c)
mapwright_compile_options(digests)
target_link_libraries(digests PRIVATE test_support)
add_library(paths OBJECT portable/paths.c) # for the compiler and the linter to judge
mapwright_compile_options(paths)
target_link_libraries(paths PRIVATE mapwright)
set(examples core)
if(MAPWRIGHT_HAS_RECAST)
  set(examples all)
endif()
add_test(NAME pinned_examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/portable/compare ${examples} 1 $<TARGET_FILE:digests>)
if(MAPWRIGHT_HAS_RECAST AND MAPWRIGHT_HAS_MESHOPTIMIZER AND MAPWRIGHT_HAS_SNDFILE AND MAPWRIGHT_HAS_KISSFFT)
  add_test(NAME pinned_outside COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/portable/compare-outside $<TARGET_FILE:digests>)
  set_tests_properties(pinned_outside PROPERTIES SKIP_RETURN_CODE 77)
endif()

# Run by the integration tests.
add_executable(write_sample integration/write_sample.c)
mapwright_compile_options(write_sample)
target_link_libraries(write_sample PRIVATE test_support)
add_executable(program_0_1 compatibility/program_0_1.c compatibility/layout_0_1.c)
mapwright_compile_options(program_0_1)
target_link_libraries(program_0_1 PRIVATE mapwright)

# The integration tests build it as a user would; here it gets the warnings and the linter.
if(TARGET mapwright_server)
  target_link_libraries(test_service PRIVATE mapwright_server)
  add_executable(example_client ${PROJECT_SOURCE_DIR}/examples/client/client.c)
  mapwright_compile_options(example_client)
  target_compile_definitions(example_client PRIVATE _XOPEN_SOURCE=700)
  target_include_directories(example_client SYSTEM PRIVATE ${MAPWRIGHT_CIVETWEB_INCLUDE})
  target_link_libraries(example_client PRIVATE mapwright ${MAPWRIGHT_CIVETWEB_LIBRARY} Threads::Threads)
endif()

add_executable(example_game ${PROJECT_SOURCE_DIR}/examples/game/game.c)
mapwright_compile_options(example_game)
target_compile_definitions(example_game PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(example_game PRIVATE mapwright Threads::Threads)

# Run by test_modules_bits. Its own copies of all that modules use of float4.h take the place of the library's.
get_target_property(scalar_sources mapwright_objects SOURCES)
list(FILTER scalar_sources INCLUDE REGEX "/src/((geometry|analysis|generators/modules)/.*|generators/[^/]*)\\.c$")
add_executable(scalar_digest unit/scalar_digest.c ${scalar_sources})
mapwright_compile_options(scalar_digest)
target_compile_options(scalar_digest PRIVATE -O0 -DMAPWRIGHT_NO_SIMD)
target_link_libraries(scalar_digest PRIVATE test_support)
set_target_properties(scalar_digest PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_dependencies(test_modules_bits scalar_digest)
