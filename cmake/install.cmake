# What `cmake --install` and `cpack` give. Every path in it is relative, so any prefix works.
include(CMakePackageConfigHelpers)

foreach(program qcrunch qcrunch-bench qcrunch-mpi)
  if(TARGET ${program})
    install(TARGETS ${program})
  endif()
endforeach()
install(TARGETS qcrunch_shared qcrunch_static EXPORT qcrunch)
install(DIRECTORY src/include/qcrunch TYPE INCLUDE)
install(FILES docs/qcrunch.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY docs/ TYPE DOC FILES_MATCHING PATTERN *.md)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/qcrunch)
install(EXPORT qcrunch NAMESPACE qcrunch:: FILE qcrunchConfig.cmake DESTINATION ${package_directory})
write_basic_package_version_file(qcrunchConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/qcrunchConfigVersion.cmake DESTINATION ${package_directory})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/qcrunch.pc.in qcrunch.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/qcrunch.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The qcrunch authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # which also runs ldconfig on installation
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgmp-dev, openmpi-bin")
include(CPack)
