# Run by run.py. It uses the public API only.
add_executable(measure measure.c)
mapwright_compile_options(measure)
target_compile_definitions(measure PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(measure PRIVATE mapwright m)
