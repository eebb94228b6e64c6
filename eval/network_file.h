/* Network files, and the one that is built in. docs/formats.md gives the layout. */
#pragma once

#include "eval/network.h"

#define NETWORK_FORMAT_NAME "TORRES-NETWORK\n"

Network *network_parse(const uint8_t *bytes, size_t size, Error *error);
Network *network_load(const char *path, Error *error);

/* Refuses a network that could not be loaded again. */
bool network_save(const Network *network, const char *path, Error *error);

size_t network_file_size(NetworkShape shape);

/* The network in the binary, shared by all threads. NULL only in a build that embeds none. */
const Network *network_embedded(void);
