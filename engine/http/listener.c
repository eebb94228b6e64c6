#include "engine/http/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef union Address {
    struct sockaddr any;
    struct sockaddr_in narrow;
    struct sockaddr_in6 wide;
} Address;

static bool parse_address(Address *address, const char *text, int port)
{
    uint16_t wire_port = htons((uint16_t)port);

    address->narrow = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = wire_port};
    if (inet_pton(AF_INET, strcmp(text, "localhost") == 0 ? "127.0.0.1" : text,
                  &address->narrow.sin_addr) == 1)
        return true;
    address->wide = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = wire_port};
    return inet_pton(AF_INET6, text, &address->wide.sin6_addr) == 1;
}

static Url url_of(const Address *address)
{
    char text[INET6_ADDRSTRLEN] = "";
    Url url;

    if (address->any.sa_family == AF_INET) {
        inet_ntop(AF_INET, &address->narrow.sin_addr, text, sizeof text);
        snprintf(url.text, sizeof url.text, "http://%s:%d/", text, ntohs(address->narrow.sin_port));
    } else {
        inet_ntop(AF_INET6, &address->wide.sin6_addr, text, sizeof text);
        snprintf(url.text, sizeof url.text, "http://[%s]:%d/", text,
                 ntohs(address->wide.sin6_port));
    }
    return url;
}

static bool is_loopback(const Address *address)
{
    if (address->any.sa_family == AF_INET)
        return ntohl(address->narrow.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    return IN6_IS_ADDR_LOOPBACK(&address->wide.sin6_addr);
}

/* For 0.0.0.0, which a browser cannot open: the first network interface that is up. */
static Url network_url_of(Address address)
{
    struct ifaddrs *interfaces = NULL;
    Url url = {0};

    if (address.any.sa_family != AF_INET || address.narrow.sin_addr.s_addr != INADDR_ANY ||
        getifaddrs(&interfaces) != 0)
        return url;
    for (const struct ifaddrs *each = interfaces; each && !*url.text; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            address.narrow.sin_addr = ((const struct sockaddr_in *)each->ifa_addr)->sin_addr;
            url = url_of(&address);
        }
    }
    freeifaddrs(interfaces);
    return url;
}

bool listener_open(Listener *out, const char *address_text, int port, Error *error)
{
    Address address;
    socklen_t size = sizeof address;
    int yes = 1;

    if (!parse_address(&address, address_text, port))
        return error_set(error, "'%.60s' is not an address such as 127.0.0.1, 0.0.0.0 or ::1",
                         address_text);

    int descriptor = socket(address.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);

    if (descriptor < 0 || setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(descriptor, &address.any, size) != 0 || listen(descriptor, SOMAXCONN) != 0 ||
        getsockname(descriptor, &address.any, &size) != 0) {
        error_set(error, "cannot listen on %s port %d: %s%s", address_text, port, strerror(errno),
                  errno == EADDRINUSE ? "; choose another port" : "");
        if (descriptor >= 0)
            close(descriptor);
        return false;
    }
    *out = (Listener){descriptor, is_loopback(&address), url_of(&address), network_url_of(address)};
    return true;
}
