/* Policy files, and the one that is built in. docs/formats.md gives the layout. */
#pragma once

#include "eval/policy.h"

#define POLICY_FORMAT_NAME "TORRES-POLICY\n"

bool policy_parse(Policy *policy, const uint8_t *bytes, size_t size, Error *error);
bool policy_save(const Policy *policy, const char *path, Error *error);

/* The policy in the binary, shared by all threads. NULL if the build was given a bad file. */
const Policy *policy_embedded(Error *error);
