# The service that "mapwright serve" runs. Only http.c knows CivetWeb.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mapwright_server STATIC ${sources})
mapwright_compile_options(mapwright_server)
mapwright_embed_texts(mapwright_server ${CMAKE_CURRENT_BINARY_DIR}/openapi.c ${CMAKE_CURRENT_SOURCE_DIR}/openapi.json)
target_compile_definitions(mapwright_server PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE INTERFACE MAPWRIGHT_HAS_CIVETWEB)
target_include_directories(mapwright_server INTERFACE ${PROJECT_SOURCE_DIR}/apps)
target_include_directories(mapwright_server SYSTEM PRIVATE ${MAPWRIGHT_CIVETWEB_INCLUDE})
target_link_libraries(mapwright_server PUBLIC mapwright PkgConfig::JANSSON
  PRIVATE ${MAPWRIGHT_CIVETWEB_LIBRARY} PkgConfig::YAML ZLIB::ZLIB Threads::Threads m)
