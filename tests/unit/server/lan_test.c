#include "server/launch/lan.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "tests/unit/unit.h"

// In whichever order the system lists them, the first of `listed` wins and none is lost.
static void assert_first_is_chosen(const LanAddress *listed, int count) {
    for (int start = 0; start < count; start++) {
        LanAddresses addresses = {0};
        for (int i = 0; i < count; i++) {
            lan_add(&addresses, listed[(start + i) % count]);
        }
        assert_string_equal(addresses.items[0].address, listed[0].address);
        assert_int_equal(addresses.count, count);
    }
}

TEST(wifi_beats_docker_and_a_vpn_that_holds_the_default_route) {
    const LanAddress listed[] = {
        {"wlp3s0", "192.168.1.20"},
        {"docker0", "172.17.0.1"},
        {"br-5f2c81d0a9e1", "192.168.48.1"},
        {"virbr0", "192.168.122.1"},
        {"tailscale0", "100.101.7.2"},
        {"tap0", "10.9.0.2", .has_default_route = true},
        {"office", "10.8.0.6", .is_point_to_point = true, .has_default_route = true},
    };
    assert_first_is_chosen(listed, COUNT_OF(listed));
}

TEST(among_real_interfaces_the_default_route_decides) {
    const LanAddress listed[] = {
        {"br0", "198.51.100.7", .has_default_route = true},
        {"eth1", "192.168.7.1"},
        {"eth2", "169.254.3.4", .has_default_route = true},
    };
    assert_first_is_chosen(listed, COUNT_OF(listed));
}

TEST(a_hotspot_with_no_internet_is_chosen) {
    const LanAddress listed[] = {
        {"wlan0", "10.42.0.1"},
        {"eth0", "169.254.3.4"},
        {"eth1", "198.51.100.7"},
        {"docker0", "172.17.0.1"},
    };
    assert_first_is_chosen(listed, COUNT_OF(listed));
}

TEST(many_containers_do_not_crowd_out_the_real_address) {
    LanAddresses addresses = {0};
    for (int i = 0; i < 2 * MAX_LAN_ADDRESSES; i++) {
        LanAddress bridge = {"br-0"};
        snprintf(bridge.address, sizeof bridge.address, "172.18.%d.1", i);
        lan_add(&addresses, bridge);
    }
    lan_add(&addresses, (LanAddress){"eth0", "192.168.1.20"});
    assert_string_equal(addresses.items[0].interface, "eth0");
    assert_int_equal(addresses.count, MAX_LAN_ADDRESSES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wifi_beats_docker_and_a_vpn_that_holds_the_default_route),
        cmocka_unit_test(among_real_interfaces_the_default_route_decides),
        cmocka_unit_test(a_hotspot_with_no_internet_is_chosen),
        cmocka_unit_test(many_containers_do_not_crowd_out_the_real_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
