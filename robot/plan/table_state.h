/* The record of the table from which a game is resumed, and the file that keeps it. */
#pragma once

#include "robot/plan/arrangement.h"
#include "robot/profile/ini_file.h"

typedef enum Certainty {
    TABLE_KNOWN,
    TABLE_UNCONFIRMED, /* A person was to move, and may have done so unseen. */
    TABLE_UNKNOWN      /* There is no record, and nobody has said. Never saved. */
} Certainty;

typedef struct TableState {
    Arrangement table;
    Certainty certainty;
    bool is_simulated; /* Of a table that does not exist. */

    bool is_unfinished; /* If so, the arm was on its way from one of these to the other. */
    Mailbox before, goal;
} TableState;

bool table_state_save(const TableState *state, const Layout *layout, const char *path,
                      Error *error);

/* Refuses the record of a board or a set of slots of another size. */
bool table_state_read(TableState *out, const Layout *layout, IniFile *file, Error *error);
bool table_state_load(TableState *out, const Layout *layout, const char *path, Error *error);
