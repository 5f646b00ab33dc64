# Run by CPack on the staged files, to put some where Debian looks for them.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
file(RENAME ${share}/doc/mapwright/LICENSE ${share}/doc/mapwright/copyright)
file(CREATE_LINK copyright ${share}/doc/mapwright/LICENSE SYMBOLIC)
if(EXISTS ${share}/man/man1/mapwright.1)
  execute_process(COMMAND gzip -9n ${share}/man/man1/mapwright.1 COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()
