# What `cmake --install` and the .deb hold. The program needs nothing beside it: the rest is for people and editors.
set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS judge)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY schemas DESTINATION ${share}/judge)
install(DIRECTORY problems DESTINATION ${share}/judge/examples)
install(DIRECTORY testdata/class testdata/shapes DESTINATION ${share}/judge/examples/testdata)

# The program writes its own man page and completions.
set(manuals "")
foreach(kind_and_path IN ITEMS man=${CMAKE_INSTALL_MANDIR}/man1/judge.1 bash=${share}/bash-completion/completions/judge
                      zsh=${share}/zsh/vendor-completions/_judge fish=${share}/fish/vendor_completions.d/judge.fish)
  string(REGEX MATCH "^([a-z]+)=(.+)/([^/]+)$" matched ${kind_and_path})
  set(written ${PROJECT_BINARY_DIR}/manual/${CMAKE_MATCH_1})
  add_custom_command(OUTPUT ${written} COMMAND judge manual ${CMAKE_MATCH_1} --out ${written} DEPENDS judge VERBATIM)
  install(FILES ${written} DESTINATION ${CMAKE_MATCH_2} RENAME ${CMAKE_MATCH_3})
  list(APPEND manuals ${written})
endforeach()
add_custom_target(manuals ALL DEPENDS ${manuals})

# For find_package(judge), which gives the target judge::reference.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(judge-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY reference DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/judge FILES_MATCHING PATTERN "*.h")
install(TARGETS judge_reference EXPORT judge-config)
install(EXPORT judge-config NAMESPACE judge:: DESTINATION ${share}/cmake/judge)
install(FILES ${PROJECT_BINARY_DIR}/judge-config-version.cmake DESTINATION ${share}/cmake/judge)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The judge developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, tzdata, libcurl4, libmicrohttpd12, libcjose0")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mold, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "chromium, default-jdk-headless, libnats${nats_release}, nats-server, nodejs, pandoc, poppler-utils, pypy3, rustc")
include(CPack)
