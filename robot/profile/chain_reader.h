/* The parts of a profile that describe a general chain, for profile_reader.c. */
#pragma once

#include "robot/profile/profile.h"

/* Reads the geometry, and gives each joint its name and the limits that the profile may narrow. */
void chain_reader_start(Profile *profile, IniFile *file);

/* Once all the rest is read and sound: chooses the home posture and the heading of the jaws. */
void chain_reader_finish(Profile *profile);
