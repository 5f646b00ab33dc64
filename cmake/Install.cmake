# What `cmake --install` puts in place. Nothing installed holds the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Sets `result` to the -L and -l flags that the static library needs. Unlike this build's imported targets, they mean
# the same in any project and to pkg-config.
function(mapwright_static_link_flags result)
  set(flags)
  foreach(file IN LISTS mapwright_optional_libraries YAML_LINK_LIBRARIES JANSSON_LINK_LIBRARIES PNG_LIBRARIES)
    if(NOT EXISTS "${file}")
      continue()
    endif()
    get_filename_component(folder ${file} DIRECTORY)
    get_filename_component(name ${file} NAME_WLE)
    string(REGEX REPLACE "^lib" "" name ${name})
    if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND flags -L${folder})
    endif()
    list(APPEND flags -l${name})
  endforeach()
  mapwright_cpp_runtime(runtime)
  list(TRANSFORM runtime PREPEND -l)
  list(APPEND flags ${runtime} -lm -pthread)
  list(REMOVE_DUPLICATES flags)
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

mapwright_static_link_flags(static_link_flags)

# The build's own static library shows its inner names to the tests, so another is made for installing.
add_library(mapwright_static STATIC $<TARGET_OBJECTS:mapwright_objects>)
set_target_properties(mapwright_static PROPERTIES OUTPUT_NAME mapwright EXPORT_NAME static
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/package)
target_link_libraries(mapwright_static INTERFACE ${static_link_flags})
mapwright_hide_inner_names(mapwright_static)

get_target_property(shared_library Mapwright::shared ALIASED_TARGET)
set_target_properties(${shared_library} PROPERTIES EXPORT_NAME shared EXCLUDE_FROM_ALL OFF)

add_custom_target(mapwright_installables)
add_dependencies(mapwright_installables mapwright_static ${shared_library})

install(TARGETS mapwright_static ${shared_library} EXPORT Mapwright INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/mapwright TYPE INCLUDE)

# ---- For CMake and pkg-config ----

set(package ${PROJECT_BINARY_DIR}/package)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Mapwright)
write_basic_package_version_file(${package}/MapwrightConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT Mapwright NAMESPACE Mapwright:: FILE MapwrightTargets.cmake DESTINATION ${cmake_folder})
install(FILES cmake/MapwrightConfig.cmake ${package}/MapwrightConfigVersion.cmake DESTINATION ${cmake_folder})

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN static_link_flags " " pc_private_libraries)
configure_file(cmake/mapwright.pc.in ${package}/mapwright.pc @ONLY)
install(FILES ${package}/mapwright.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# ---- Examples and documents ----

install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/mapwright
  PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE PATTERN *.blend1 EXCLUDE)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/mapwright)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/mapwright)

# ---- The command ----

# Installs what `mapwright ARGUMENTS...` prints as `destination`.
function(mapwright_install_printed destination)
  get_filename_component(name ${destination} NAME)
  get_filename_component(folder ${destination} DIRECTORY)
  add_custom_command(OUTPUT ${package}/${name}
    COMMAND mapwright_cli ${ARGN} > ${package}/${name}.new
    COMMAND ${CMAKE_COMMAND} -E rename ${package}/${name}.new ${package}/${name}
    DEPENDS mapwright_cli VERBATIM)
  target_sources(mapwright_manuals PRIVATE ${package}/${name})
  install(FILES ${package}/${name} DESTINATION ${folder})
endfunction()

if(MAPWRIGHT_CLI)
  add_dependencies(mapwright_installables mapwright_cli)
  if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    file(RELATIVE_PATH command_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET mapwright_cli APPEND PROPERTY INSTALL_RPATH $ORIGIN/${command_to_libraries})
  endif()
  install(TARGETS mapwright_cli)
  # The server looks for its page from where the command is.
  cmake_path(SET page_folder NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/mapwright/workbench)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/workbench/ DESTINATION ${page_folder} OPTIONAL)

  if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    add_custom_target(mapwright_manuals ALL)
    add_dependencies(mapwright_installables mapwright_manuals)
    mapwright_install_printed(${CMAKE_INSTALL_MANDIR}/man1/mapwright.1 help --man)
    mapwright_install_printed(${CMAKE_INSTALL_DATADIR}/bash-completion/completions/mapwright complete bash)
    mapwright_install_printed(${CMAKE_INSTALL_DATADIR}/zsh/site-functions/_mapwright complete zsh)
    mapwright_install_printed(${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d/mapwright.fish complete fish)
  endif()
endif()
