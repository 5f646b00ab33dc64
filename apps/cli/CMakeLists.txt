# What `mapwright new` writes: a generator, its recipe, then patterns for the recipe's assets, all within examples/.
# The first is the default.
set(starters
  "modules mine.yaml kits/mine/*.glb"
  "terrain island.yaml kits/nature/*.glb"
  "city city.yaml"
  "shape shapes/creature.yaml"
  "formation formations/tunnel.yaml"
  "cavern cavern.yaml")

set(examples ${PROJECT_SOURCE_DIR}/examples)
foreach(starter IN LISTS starters)
  separate_arguments(words UNIX_COMMAND ${starter})
  list(POP_FRONT words generator recipe)
  list(TRANSFORM words PREPEND ${examples}/)
  set(assets)
  if(words)
    file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${examples} ${words})
  endif()
  foreach(path IN ITEMS ${recipe} ${assets})
    string(APPEND starter_list "${generator} ${path}\n")
    list(APPEND starter_files ${examples}/${path})
  endforeach()
endforeach()
file(CONFIGURE OUTPUT starters.txt CONTENT "${starter_list}")

add_custom_command(OUTPUT starters.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${examples} -DLIST=starters.txt -DOUTPUT=starters.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${CMAKE_CURRENT_BINARY_DIR}/starters.txt ${starter_files}
  COMMENT "Embedding the starter recipes and their assets"
  VERBATIM)
set_source_files_properties(starters.c PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mapwright_cli ${sources} starters.c)
mapwright_compile_options(mapwright_cli)
set_target_properties(mapwright_cli PROPERTIES OUTPUT_NAME mapwright RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(mapwright_cli PRIVATE .)
target_link_libraries(mapwright_cli PRIVATE mapwright m)

set(MAPWRIGHT_CIVETWEB ${MAPWRIGHT_OPTIONAL} CACHE STRING "Use civetweb for the serve command: AUTO, ON or OFF")
set_property(CACHE MAPWRIGHT_CIVETWEB PROPERTY STRINGS AUTO ON OFF)
if(MAPWRIGHT_CIVETWEB)
  find_path(MAPWRIGHT_CIVETWEB_INCLUDE civetweb.h)
  find_library(MAPWRIGHT_CIVETWEB_LIBRARY civetweb)
  if(MAPWRIGHT_CIVETWEB_INCLUDE AND MAPWRIGHT_CIVETWEB_LIBRARY)
    add_subdirectory(../server ${PROJECT_BINARY_DIR}/apps/server)
    target_link_libraries(mapwright_cli PRIVATE mapwright_server)
  elseif(MAPWRIGHT_CIVETWEB STREQUAL "AUTO")
    message(STATUS "Building without the serve command: that needs libcivetweb-dev")
  else()
    message(FATAL_ERROR "MAPWRIGHT_CIVETWEB is on, but civetweb was not found. Install libcivetweb-dev.")
  endif()
endif()
