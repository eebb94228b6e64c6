/* The socket that the server listens on. */
#pragma once

#include "board/base/error.h"

/* Such as "http://127.0.0.1:8080/", or empty. */
typedef struct Url {
    char text[96];
} Url;

typedef struct Listener {
    int socket;
    bool on_loopback;
    Url url;         /* With the port that was really given. */
    Url network_url; /* If it listens everywhere, an address that other machines can use. */
} Listener;

/* The address is IPv4, IPv6 or "localhost"; no name is looked up. Port 0 takes any free one. */
bool listener_open(Listener *out, const char *address_text, int port, Error *error);
