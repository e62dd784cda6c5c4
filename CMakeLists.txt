cmake_minimum_required(VERSION 3.25)
project(Heptagon VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Balls in a spinning polygon that a whole room can kick")

option(HEPTAGON_WERROR "Treat warnings as errors" OFF)
option(HEPTAGON_TESTS "Build the tests and benchmarks" OFF)
set(HEPTAGON_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Targets.cmake)
include(cmake/Embed.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(common/base)
add_subdirectory(common/link)
add_subdirectory(common/scene)
add_subdirectory(common/protocol)
add_subdirectory(server/sim)
add_subdirectory(server/presets)
add_subdirectory(server/room)
add_subdirectory(server/offline)
add_subdirectory(client)
add_subdirectory(server/store)
add_subdirectory(server/host)
add_subdirectory(server/net)
add_subdirectory(server/launch)
add_subdirectory(load)

include(cmake/Install.cmake)

if(HEPTAGON_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools)
endif()
