/* The pages, and the parts of cm-chessboard that they use, built into the program. */
#pragma once

#include "engine/http/assets.h"

extern const Asset web_pages[];
