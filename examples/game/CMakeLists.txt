cmake_minimum_required(VERSION 3.21)
project(Game LANGUAGES C)

if(NOT TARGET Mapwright::mapwright)
  find_package(Mapwright 0.1 REQUIRED)
endif()
find_package(Threads REQUIRED)

add_executable(game game.c)
target_link_libraries(game PRIVATE Mapwright::mapwright Threads::Threads)
