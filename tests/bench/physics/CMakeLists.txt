# The peer is an installed Box2D v3 where there is one (see CMAKE_PREFIX_PATH), and Chipmunk otherwise.
find_package(box2d 3.1 CONFIG QUIET)

add_executable(bench-physics main.c overlap.c)
target_link_libraries(bench-physics PRIVATE sim protocol)
if(box2d_FOUND)
  target_sources(bench-physics PRIVATE peer_box2d.c)
  target_link_libraries(bench-physics PRIVATE box2d::box2d)
else()
  find_library(CHIPMUNK chipmunk REQUIRED)
  target_sources(bench-physics PRIVATE peer_chipmunk.c)
  target_link_libraries(bench-physics PRIVATE ${CHIPMUNK})
endif()
