cmake_minimum_required(VERSION 3.21)

file(STRINGS include/mapwright/mapwright.h version_lines REGEX "define MW_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version_lines}")
list(JOIN version . version)
project(Mapwright VERSION ${version} DESCRIPTION "Procedural game levels from recipes" LANGUAGES C)

option(MAPWRIGHT_CLI "Build the mapwright command" ${PROJECT_IS_TOP_LEVEL})
option(MAPWRIGHT_PACKAGE "Make the rules for installing and for CPack" ${PROJECT_IS_TOP_LEVEL})
option(MAPWRIGHT_TESTS "Build the tests and benchmarks" OFF)
option(MAPWRIGHT_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
set(MAPWRIGHT_SANITIZERS "" CACHE STRING "Value for -fsanitize, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/CompileOptions.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED) # libpng brings it
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

include(cmake/Dependencies.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
foreach(pattern IN LISTS mapwright_unused_sources)
  list(FILTER library_sources EXCLUDE REGEX "${pattern}")
endforeach()
if(library_sources MATCHES "\\.cpp(;|$)")
  enable_language(CXX)
endif()
add_library(mapwright_objects OBJECT ${library_sources})
mapwright_compile_options(mapwright_objects)
set_target_properties(mapwright_objects PROPERTIES C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON)
target_include_directories(mapwright_objects PRIVATE include src)
if(WIN32) # where visibility means nothing, and a DLL with no marked name exports them all
  target_compile_definitions(mapwright_objects PRIVATE MW_BUILDING_SHARED)
endif()
set(mapwright_core_libraries PkgConfig::YAML PkgConfig::JANSSON PNG::PNG ZLIB::ZLIB Threads::Threads m)
target_link_libraries(mapwright_objects PRIVATE ${mapwright_core_libraries})
mapwright_use_optional_libraries(mapwright_objects PRIVATE)
include(cmake/Encodings.cmake)
mapwright_embed_encodings(mapwright_objects)
include(cmake/Pages.cmake)
mapwright_embed_pages(mapwright_objects)

include(cmake/Libraries.cmake)

if(MAPWRIGHT_CLI)
  add_subdirectory(apps/cli)
endif()

if(MAPWRIGHT_PACKAGE)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
  endif()
endif()

if(MAPWRIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(bindings/python/environments) # for the compiler and the linter to judge
endif()
