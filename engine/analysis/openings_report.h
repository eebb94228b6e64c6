/* What `torres openings` prints: for people in openings_text.c, for scripts in openings_json.c. */
#pragma once

#include "engine/analysis/traps.h"

void openings_write_tree_text(FILE *file, const Explorer *explorer);
void openings_write_traps_text(FILE *file, const Explorer *explorer, const Traps *traps);

void openings_write_tree_json(FILE *file, const Explorer *explorer);
void openings_write_traps_json(FILE *file, const Explorer *explorer, const Traps *traps);
