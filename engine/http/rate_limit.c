#include "engine/http/rate_limit.h"

#include <netinet/in.h>
#include <string.h>

#include "board/base/random.h"

enum { SECOND_US = 1000000 };

void rate_limit_init(RateLimit *limit, int per_second, uint64_t salt)
{
    memset(limit, 0, sizeof *limit);
    limit->per_second = per_second;
    limit->salt = salt;
}

static uint64_t client_of(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET)
        return ((const struct sockaddr_in *)address)->sin_addr.s_addr;

    const struct in6_addr *wide = &((const struct sockaddr_in6 *)address)->sin6_addr;
    uint64_t client;

    memcpy(&client, wide->s6_addr, sizeof client);
    return IN6_IS_ADDR_V4MAPPED(wide) ? wide->s6_addr32[3] : client;
}

bool rate_limit_allows(RateLimit *limit, const struct sockaddr *address, int cost, int64_t now_us)
{
    Random hash = random_stream(limit->salt, client_of(address));
    int64_t *paid_until_us = &limit->paid_until_us[random_below(&hash, RATE_SLOTS)];

    if (*paid_until_us - now_us >= (int64_t)RATE_BURST_SECONDS * SECOND_US)
        return false;
    *paid_until_us =
        int64_max(*paid_until_us, now_us) + (int64_t)cost * SECOND_US / limit->per_second;
    return true;
}
