# Run by run.py. They use the public API only.
foreach(name measure heights reshape encode)
  add_executable(${name} ${name}.c)
  mapwright_compile_options(${name})
  target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(${name} PRIVATE mapwright m)
endforeach()

# Run by terrain.py. stb_perlin is compiled into it, at -O2 as the target states.
find_path(STB_FOLDER stb/stb_perlin.h)
if(STB_FOLDER)
  add_executable(noise noise.c)
  mapwright_compile_options(noise)
  target_compile_options(noise PRIVATE -O2)
  target_compile_definitions(noise PRIVATE _XOPEN_SOURCE=700)
  target_include_directories(noise PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(noise SYSTEM PRIVATE ${STB_FOLDER})
  target_link_libraries(noise PRIVATE mapwright m)
endif()

# Run by music.py.
if(MAPWRIGHT_HAS_SNDFILE AND MAPWRIGHT_HAS_KISSFFT)
  add_executable(listen listen.c)
  mapwright_compile_options(listen)
  target_include_directories(listen PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(listen PRIVATE mapwright)
  mapwright_use_optional_libraries(listen PRIVATE)
endif()

# Run by writing.py.
add_executable(write_pieces write_pieces.c)
mapwright_compile_options(write_pieces)
target_include_directories(write_pieces PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(write_pieces PRIVATE mapwright m)
