heptagon_unit_test(server-lan SOURCES lan_test.c USES launch)
heptagon_unit_test(server-outbox SOURCES outbox_test.c USES net)
heptagon_unit_test(server-pool SOURCES pool_test.c USES host)
