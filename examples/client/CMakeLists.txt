cmake_minimum_required(VERSION 3.21)
project(Client LANGUAGES C)

if(NOT TARGET Mapwright::mapwright)
  find_package(Mapwright 0.1 REQUIRED)
endif()
find_package(Threads REQUIRED)
find_library(CIVETWEB civetweb REQUIRED)

add_executable(client client.c)
target_link_libraries(client PRIVATE Mapwright::mapwright ${CIVETWEB} Threads::Threads)
