heptagon_unit_test(number SOURCES number_test.c USES base)
heptagon_unit_test(text SOURCES text_test.c USES base)
heptagon_unit_test(json SOURCES json_test.c USES protocol)
