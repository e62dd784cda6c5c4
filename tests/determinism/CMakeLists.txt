# The solver and its pinned hash as a project of their own, which needs no libraries and so can be
# built for other processors. scripts/check-determinism uses it.
cmake_minimum_required(VERSION 3.25)
project(HeptagonDeterminism LANGUAGES C)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/Targets.cmake)
include_directories(${root})
foreach(folder common/base common/scene server/sim)
  add_subdirectory(${root}/${folder} ${folder} EXCLUDE_FROM_ALL)
endforeach()

add_executable(test-determinism ${root}/tests/unit/sim/determinism_test.c)
target_link_libraries(test-determinism PRIVATE sim)
