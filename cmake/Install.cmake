# What `cmake --install` and the .deb hold.
include(GNUInstallDirs)
set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/heptagon)
set(shared ${CMAKE_INSTALL_DATADIR}/heptagon)

foreach(program heptagon-server heptagon-sim heptagon-load heptagon-client)
  if(NOT TARGET ${program})
    continue()
  endif()
  install(TARGETS ${program})
  if(NOT CMAKE_CROSSCOMPILING)
    set(page ${PROJECT_BINARY_DIR}/man/${program}.1)
    add_custom_command(OUTPUT ${page}
      COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DVERSION=${PROJECT_VERSION}
              -DDOCS=${docs} -DOUTPUT=${page} -P ${CMAKE_CURRENT_LIST_DIR}/ManualPage.cmake
      DEPENDS ${program} ${CMAKE_CURRENT_LIST_DIR}/ManualPage.cmake
      VERBATIM)
    add_custom_target(${program}-manual ALL DEPENDS ${page})
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endforeach()

install(FILES README.md CHANGELOG.md DESTINATION ${docs})
install(DIRECTORY docs deploy DESTINATION ${docs})
install(DIRECTORY docs/schema web server/presets DESTINATION ${shared}
        PATTERN "*.[ch]" EXCLUDE PATTERN CMakeLists.txt EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME heptagon)
set(CPACK_PACKAGE_CONTACT "Heptagon maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "A physics server, with a web viewer inside it, and a desktop client,\nan offline simulator and a load generator.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Opened at run time, so the programs' libraries do not reveal them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, libwebsockets-evlib-uv")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, fonts-noto-color-emoji, fonts-wqy-microhei, xdg-utils")
include(CPack)
