# `cmake --install` gives the library, its public headers, and what `find_package(carom)` reads.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/carom)
install(TARGETS carom EXPORT carom INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY cpp/include/carom TYPE INCLUDE)
install(EXPORT carom FILE caromConfig.cmake NAMESPACE carom:: DESTINATION ${package_folder})
write_basic_package_version_file(caromConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/caromConfigVersion.cmake DESTINATION ${package_folder})
