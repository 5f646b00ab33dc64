# find_package(Mapwright) gives Mapwright::shared, Mapwright::static, and Mapwright::mapwright for the first of them.
include("${CMAKE_CURRENT_LIST_DIR}/MapwrightTargets.cmake")

if(NOT TARGET Mapwright::mapwright)
  add_library(Mapwright::mapwright INTERFACE IMPORTED)
  set_target_properties(Mapwright::mapwright PROPERTIES INTERFACE_LINK_LIBRARIES Mapwright::shared)
endif()
