/* The record of the table from which a game is resumed, and the file that keeps it. */
#pragma once

#include "robot/plan/arrangement.h"
#include "robot/profile/ini_file.h"

typedef struct Ledger {
    Arrangement table;
    bool is_unfinished; /* If so, the arm was on its way from one of these to the other. */
    Squares before, goal;
} Ledger;

bool ledger_save(const Ledger *ledger, const Layout *layout, const char *path, Error *error);

/* Refuses the record of a board or a set of slots of another size. */
bool ledger_read(Ledger *out, const Layout *layout, IniFile *file, Error *error);
bool ledger_load(Ledger *out, const Layout *layout, const char *path, Error *error);
