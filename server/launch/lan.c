#include "server/launch/lan.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <stdio.h>
#include <string.h>

#include "common/base/file.h"

static bool starts_with_any(const char *text, const char *const *prefixes) {
    while (*prefixes && strncmp(text, *prefixes, strlen(*prefixes)) != 0) {
        prefixes++;
    }
    return *prefixes;
}

static bool is_in(const LanAddress *address, const char *network, int bits) {
    return (ntohl(inet_addr(address->address) ^ inet_addr(network)) >> (32 - bits)) == 0;
}

// Each sign outweighs all that follow it. A VPN often holds the default route, so that comes after
// the kind of interface.
static int likelihood(const LanAddress *address) {
    static const char *const VIRTUAL[] = {
        "docker", "br-",     "veth",  "virbr", "vboxnet",   "vmnet", "lxc",      "lxd",
        "incus",  "podman",  "cni",   "cali",  "flannel",   "tun",   "tap",      "wg",
        "zt",     "cscotun", "ipsec", "ppp",   "tailscale", "vpn",   "nordlynx", NULL};
    bool is_real = !address->is_point_to_point && !starts_with_any(address->interface, VIRTUAL);
    bool is_assigned = !is_in(address, "169.254.0.0", 16);
    bool is_private = is_in(address, "192.168.0.0", 16) || is_in(address, "10.0.0.0", 8) ||
                      is_in(address, "172.16.0.0", 12);
    return 8 * is_real + 4 * is_assigned + 2 * address->has_default_route + is_private;
}

void lan_add(LanAddresses *addresses, LanAddress address) {
    int place = addresses->count;
    for (; place > 0 && likelihood(&addresses->items[place - 1]) < likelihood(&address); place--) {
        if (place < MAX_LAN_ADDRESSES) {
            addresses->items[place] = addresses->items[place - 1];
        }
    }
    if (place < MAX_LAN_ADDRESSES) {
        addresses->items[place] = address;
    }
    addresses->count += addresses->count < MAX_LAN_ADDRESSES;
}

// Each line of the table starts with an interface and a destination.
static bool has_default_route(const Buffer *routes, const char *interface) {
    char start[IF_NAMESIZE + 16];
    snprintf(start, sizeof start, "\n%s\t00000000\t", interface);
    return routes->text && strstr(routes->text, start);
}

LanAddresses lan_addresses(void) {
    LanAddresses addresses = {0};
    struct ifaddrs *all;
    if (getifaddrs(&all) != 0) {
        return addresses;
    }
    Buffer routes = {0};
    file_read("/proc/net/route", 1 << 20, &routes, &(Error){0});
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            LanAddress address = {.is_point_to_point = each->ifa_flags & IFF_POINTOPOINT,
                                  .has_default_route = has_default_route(&routes, each->ifa_name)};
            snprintf(address.interface, sizeof address.interface, "%s", each->ifa_name);
            inet_ntop(AF_INET, &((const struct sockaddr_in *)each->ifa_addr)->sin_addr,
                      address.address, sizeof address.address);
            lan_add(&addresses, address);
        }
    }
    buffer_free(&routes);
    freeifaddrs(all);
    return addresses;
}
