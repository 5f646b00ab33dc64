# What a game's own project needs of the static library.

# A project that has not enabled C++ links as C, without this runtime, which the optional libraries need.
function(mapwright_cpp_runtime result)
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(REMOVE_ITEM runtime "" ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
  set(${result} ${runtime} PARENT_SCOPE)
endfunction()

# Hidden visibility does not hide a name in a static library, where arena_free or level_build would clash with the
# game's own. So the objects are merged into one, in which only mw_* and the compiler's names stay global.
# Link-time optimisation leaves no machine code to merge.
function(mapwright_hide_inner_names target)
  if(CMAKE_INTERPROCEDURAL_OPTIMIZATION OR CMAKE_C_FLAGS MATCHES "-flto"
     OR NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR NOT CMAKE_OBJCOPY OR NOT CMAKE_LINKER)
    return()
  endif()
  set(archive $<TARGET_FILE:${target}>)
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${CMAKE_LINKER} -r --whole-archive ${archive} -o ${target}.o
    COMMAND ${CMAKE_OBJCOPY} --wildcard -G mw_* -G _* -G DW.* ${target}.o
    COMMAND ${CMAKE_COMMAND} -E rm ${archive}
    COMMAND ${CMAKE_AR} rcs ${archive} ${target}.o
    VERBATIM)
endfunction()

function(mapwright_prepare_for_embedding target)
  mapwright_cpp_runtime(runtime)
  target_link_libraries(${target} PRIVATE ${runtime})
  if(NOT MAPWRIGHT_TESTS) # they call the inner functions
    mapwright_hide_inner_names(${target})
  endif()
endfunction()
