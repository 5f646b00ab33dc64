# What a game's own project needs of the library when it adds this one with add_subdirectory.
function(mapwright_prepare_for_embedding target)
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL "STATIC_LIBRARY")
    return()
  endif()

  # A project that has not enabled C++ links as C, without the runtime that the optional libraries need.
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(REMOVE_ITEM runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
  target_link_libraries(${target} PRIVATE ${runtime})

  # Hidden visibility does not hide a name in a static library, where arena_free or level_build would clash with the
  # game's own. So the objects are merged into one, in which only mw_* and the compiler's names stay global. The
  # tests need the others, and link-time optimisation leaves no machine code to merge.
  if(MAPWRIGHT_TESTS OR CMAKE_INTERPROCEDURAL_OPTIMIZATION OR CMAKE_C_FLAGS MATCHES "-flto"
     OR NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR NOT CMAKE_OBJCOPY OR NOT CMAKE_LINKER)
    return()
  endif()
  set(archive $<TARGET_FILE:${target}>)
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${CMAKE_LINKER} -r --whole-archive ${archive} -o mapwright.o
    COMMAND ${CMAKE_OBJCOPY} --wildcard -G mw_* -G _* -G DW.* mapwright.o
    COMMAND ${CMAKE_COMMAND} -E rm ${archive}
    COMMAND ${CMAKE_AR} rcs ${archive} mapwright.o
    VERBATIM)
endfunction()
