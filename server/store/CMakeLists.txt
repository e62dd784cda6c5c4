heptagon_library(store
  SOURCES host_key.c private_file.c saved_json.c store.c
  USES room Threads::Threads)
