/* The page's files, built into the program. */
#pragma once

#include "engine/http/assets.h"

extern const Asset robot_page_assets[];
