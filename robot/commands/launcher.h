/* A script that runs this program with fixed arguments, for clients that take one bare path. */
#pragma once

#include "board/base/error.h"

/* The script starts in the present folder, so that relative names keep their meaning. */
bool launcher_write(const char *path, const char *const *arguments, int count, Error *error);
