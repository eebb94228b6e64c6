/* Whether a side could still mate if the other helped, which decides a game lost on time. */
#pragma once

#include "board/position.h"

/*
 * True only with a proof that no series of legal moves lets `winner` mate: by the material, by a
 * locked wall of pawns, or by trying every series where those are few.
 */
bool helpmate_is_impossible(const Position *position, Color winner);
