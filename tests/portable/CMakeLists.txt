# The core and two programs, for another compiler, processor or system: see scripts/test-portable.
cmake_minimum_required(VERSION 3.21)
project(MapwrightPortable LANGUAGES C)

set(MAPWRIGHT_OPTIONAL OFF CACHE STRING "")
add_subdirectory(../.. library EXCLUDE_FROM_ALL)

add_executable(digests digests.c ../support/digest.c)
add_executable(paths paths.c)
foreach(program digests paths)
  mapwright_compile_options(${program})
  target_include_directories(${program} PRIVATE .. ../../include ../../src)
  target_link_libraries(${program} PRIVATE mapwright_objects)
endforeach()
