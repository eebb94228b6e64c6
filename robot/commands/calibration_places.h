/* The steps of a calibration that find where things stand and how large the pieces are. */
#pragma once

#include "robot/commands/calibration_dialogue.h"

bool calibration_learn_corners(Calibration *calibration);

/* The height of the captured pieces' slots, and the point of rest. */
bool calibration_learn_surroundings(Calibration *calibration);
bool calibration_learn_pieces(Calibration *calibration);
