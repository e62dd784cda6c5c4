// Choosing, among a machine's addresses, the one that phones on its network can reach.
#pragma once

#include <net/if.h>
#include <netinet/in.h>
#include <stdbool.h>

#define MAX_LAN_ADDRESSES 32

typedef struct {
    char interface[IF_NAMESIZE];
    char address[INET_ADDRSTRLEN];
    bool is_point_to_point;
    bool has_default_route;
} LanAddress;

typedef struct {
    LanAddress items[MAX_LAN_ADDRESSES];
    int count;
} LanAddresses;

// This machine's IPv4 addresses, but for loopback and interfaces that are down; likeliest first.
LanAddresses lan_addresses(void);

// Adds an address behind those at least as likely. A full list loses its least likely.
void lan_add(LanAddresses *addresses, LanAddress address);
