# It only reads levels, so it needs the library's headers and not the library.
get_filename_component(root ../../.. ABSOLUTE)
include(${root}/cmake/CompileOptions.cmake)
add_library(mapwright_environments MODULE canvas.c car.c car_picture.c course.c course_city.c course_track.c
  platformer.c platformer_picture.c)
mapwright_compile_options(mapwright_environments)
set_target_properties(mapwright_environments PROPERTIES C_VISIBILITY_PRESET hidden)
target_include_directories(mapwright_environments PRIVATE ${root}/include)
target_link_libraries(mapwright_environments PRIVATE m)
