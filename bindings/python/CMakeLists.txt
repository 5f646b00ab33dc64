# What the Python package holds beside its source. scikit-build-core runs this: see pyproject.toml.
cmake_minimum_required(VERSION 3.21)
project(MapwrightPython LANGUAGES C)

set(MAPWRIGHT_LIBRARY "" CACHE FILEPATH "A shared library built from this source, to pack in place of a new one")
get_filename_component(root ../.. ABSOLUTE)

if(MAPWRIGHT_LIBRARY)
  file(REAL_PATH ${MAPWRIGHT_LIBRARY} library)
else()
  add_subdirectory(${root} library EXCLUDE_FROM_ALL)
  add_custom_target(library ALL DEPENDS mapwright_shared)
  set(library $<TARGET_FILE:mapwright_shared>)
endif()
# A wheel cannot hold the links that a versioned library comes with.
install(PROGRAMS ${library} DESTINATION mapwright RENAME libmapwright.so)

add_subdirectory(environments)
install(TARGETS mapwright_environments DESTINATION mapwright)
install(FILES ${root}/examples/race.yaml DESTINATION mapwright/envs/circuit)
install(DIRECTORY ${root}/examples/kits/race DESTINATION mapwright/envs/circuit/kits FILES_MATCHING PATTERN *.glb)

find_package(Python REQUIRED COMPONENTS Interpreter)
file(GLOB headers ${root}/include/mapwright/*.h)
list(APPEND headers ${CMAKE_CURRENT_SOURCE_DIR}/environments/environments.h)
add_custom_command(OUTPUT _declarations.py
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/declare.py _declarations.py ${headers}
  DEPENDS declare.py ${headers})
add_custom_target(declarations ALL DEPENDS _declarations.py)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_declarations.py DESTINATION mapwright)
