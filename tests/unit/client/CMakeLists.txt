foreach(subject gesture link message model nudge playback session synth vectors)
  heptagon_unit_test(client-${subject} SOURCES ${subject}_test.c USES client-view)
endforeach()
target_link_libraries(test-client-gesture PRIVATE room) # which reads its kicks
