# The libraries that only some features need. Each has a setting MAPWRIGHT_<NAME>: AUTO uses it if it is found, ON
# insists on it and OFF leaves it out. Code sees MAPWRIGHT_HAS_<NAME> defined if it is used.
set(MAPWRIGHT_OPTIONAL AUTO CACHE STRING "What the setting of each optional library starts as: AUTO, ON or OFF")
set(mapwright_optional_definitions)
set(mapwright_optional_includes)
set(mapwright_optional_libraries)
set(mapwright_unused_sources) # a pattern each, as one regular expression holds few parentheses

# `sources` matches the start of the paths below src/ that are built only with the library. Any further
# arguments are libraries that are installed with it.
macro(mapwright_optional_library name library header package feature sources)
  set(MAPWRIGHT_${name} ${MAPWRIGHT_OPTIONAL} CACHE STRING "Use ${library} for ${feature}: AUTO, ON or OFF")
  set_property(CACHE MAPWRIGHT_${name} PROPERTY STRINGS AUTO ON OFF)
  set(MAPWRIGHT_HAS_${name} OFF)
  if(MAPWRIGHT_${name})
    find_path(MAPWRIGHT_${name}_INCLUDE ${header} PATH_SUFFIXES recastnavigation)
    find_library(MAPWRIGHT_${name}_LIBRARY ${library})
    if(MAPWRIGHT_${name}_INCLUDE AND MAPWRIGHT_${name}_LIBRARY)
      set(MAPWRIGHT_HAS_${name} ON)
      list(APPEND mapwright_optional_definitions MAPWRIGHT_HAS_${name})
      list(APPEND mapwright_optional_includes ${MAPWRIGHT_${name}_INCLUDE})
      list(APPEND mapwright_optional_libraries ${MAPWRIGHT_${name}_LIBRARY})
      foreach(companion ${ARGN})
        find_library(MAPWRIGHT_${name}_${companion}_LIBRARY ${companion} REQUIRED)
        list(APPEND mapwright_optional_libraries ${MAPWRIGHT_${name}_${companion}_LIBRARY})
      endforeach()
    elseif(MAPWRIGHT_${name} STREQUAL "AUTO")
      message(STATUS "Building without ${feature}: that needs ${package}")
    else()
      message(FATAL_ERROR "MAPWRIGHT_${name} is on, but ${library} was not found. Install ${package}.")
    endif()
  endif()
  if(NOT MAPWRIGHT_HAS_${name})
    list(APPEND mapwright_unused_sources "/src/(${sources})[^/]*$")
  endif()
endmacro()

mapwright_optional_library(ASSIMP assimp assimp/cimport.h libassimp-dev
  "FBX, OBJ and DAE input" "formats/assimp/")
mapwright_optional_library(DRACO draco draco/compression/decode.h libdraco-dev
  "Draco-compressed glTF input" "formats/gltf/(read_)?draco")
mapwright_optional_library(EXPAT expat expat.h libexpat1-dev
  "Tiled's XML as input" "formats/tiled/xml")
mapwright_optional_library(MESHOPTIMIZER meshoptimizer meshoptimizer.h libmeshoptimizer-dev
  "meshopt-compressed glTF input" "formats/gltf/read_meshopt")
mapwright_optional_library(SNDFILE sndfile sndfile.h libsndfile1-dev
  "audio input" "analysis/music/decode")
mapwright_optional_library(KISSFFT kissfft-float kissfft/kiss_fftr.h libkissfft-dev
  "audio analysis" "analysis/music/(decode|spectrum)")
mapwright_optional_library(LIBLINEAR linear linear.h liblinear-dev
  "learning a taste" "search/learn/")
mapwright_optional_library(RECAST Recast Recast.h librecast-dev
  "navmeshes" "analysis/navmesh/recast" Detour)

function(mapwright_use_optional_libraries target scope)
  target_compile_definitions(${target} ${scope} ${mapwright_optional_definitions})
  target_include_directories(${target} SYSTEM ${scope} ${mapwright_optional_includes})
  target_link_libraries(${target} ${scope} ${mapwright_optional_libraries})
endfunction()
