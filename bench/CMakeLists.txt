# Run by run.py. It uses the public API only.
add_executable(measure measure.c)
mapwright_compile_options(measure)
target_compile_definitions(measure PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(measure PRIVATE mapwright m)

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
