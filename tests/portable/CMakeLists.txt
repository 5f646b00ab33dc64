# The core and one program, for another compiler, processor or system: see scripts/test-portable.
cmake_minimum_required(VERSION 3.21)
project(MapwrightPortable LANGUAGES C)

set(MAPWRIGHT_OPTIONAL OFF CACHE STRING "")
add_subdirectory(../.. library EXCLUDE_FROM_ALL)

add_executable(digests digests.c ../support/digest.c)
mapwright_compile_options(digests)
target_include_directories(digests PRIVATE .. ../../include ../../src)
target_link_libraries(digests PRIVATE mapwright_objects)
