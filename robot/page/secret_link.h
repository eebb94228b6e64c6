/* The link that opens the page: its secret, and how it is shown. */
#pragma once

#include "engine/http/listener.h"
#include "engine/http/token.h"

/* Reads the secret, or makes the file for its owner alone. A link thus outlasts a restart. */
bool secret_link_load(Token *out, const char *path, Error *error);

/* On standard error, in words and as a QR code. */
void secret_link_announce(const Listener *listener, const Token *secret);
