/* The generations as a table, and as a plot of Elo against core-hours. */
#pragma once

#include "engine/learn/learn_state.h"

/* Tab-separated, with a line of headings. */
bool generation_table_save(const LearnState *state, const char *path, Error *error);

/* SVG. */
bool generation_plot_save(const LearnState *state, const char *path, Error *error);
