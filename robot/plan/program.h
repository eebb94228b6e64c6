/* A plan as text: c_X_Y_Z in centimetres, p_0 to open and p_1 to close, joined by / up to a ;. */
#pragma once

#include "robot/plan/plan.h"

/* One line. What a person must do is written as put_R_a8 or take_n_d5. */
void program_write(const Plan *plan, FILE *stream);

/* Joins all the programs in a file. Space may stand between instructions, and # begins a comment.
 */
bool program_read(Plan *out, TextReader *reader, Error *error);
