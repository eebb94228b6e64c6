/* A limit on the requests from each client address, in constant memory. */
#pragma once

#include <sys/socket.h>

#include "board/base/compiler.h"

/* An address that has been quiet may spend this many seconds' allowance at once. */
enum { RATE_BURST_SECONDS = 6, RATE_SLOTS = 1 << 14 };

typedef struct RateLimit {
    int per_second;
    uint64_t salt;                     /* Keeps a client from choosing whose slot it shares. */
    int64_t paid_until_us[RATE_SLOTS]; /* By a hash of the address. */
} RateLimit;

void rate_limit_init(RateLimit *limit, int per_second, uint64_t salt);

/*
 * Charges `cost` requests to the address, unless it has overspent. The 64-bit network of an IPv6
 * address counts as one client.
 */
bool rate_limit_allows(RateLimit *limit, const struct sockaddr *address, int cost, int64_t now_us);
