/* The socket that the server listens on. */
#pragma once

#include "board/base/error.h"

typedef struct Listener {
    int socket;
    bool on_loopback;
    char url[96]; /* Such as "http://127.0.0.1:8080/", with the port that was really given. */
} Listener;

/* The address is IPv4, IPv6 or "localhost"; no name is looked up. Port 0 takes any free one. */
bool listener_open(Listener *out, const char *address_text, int port, Error *error);
