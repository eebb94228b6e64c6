/* Everything about one arm and its table, as read from an INI file. */
#pragma once

#include "board/base/error.h"
#include "board/position.h"
#include "board/variant.h"
#include "robot/profile/layout.h"

typedef struct Profile {
    Layout layout;
} Profile;

/* A failure names the file and the line. */
bool profile_load(Profile *out, const char *path, Error *error);

/* Chess on a board of 8 by 8, otherwise `small`. */
Variant profile_variant(const Profile *profile);

/* For --fen, which may be NULL: the usual start of the profile's board. It must fit that board. */
bool profile_position(Position *out, const Profile *profile, const char *fen, Error *error);
