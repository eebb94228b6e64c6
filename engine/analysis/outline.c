#include "engine/analysis/outline.h"

#include <stdlib.h>

#include "board/base/memory.h"
#include "board/game/move_line.h"

void outline_release(Outline *outline)
{
    free(outline->rows);
    key_map_release(&outline->opened);
}

static Row row_after(const Outline *outline, int parent, Move move)
{
    const Row *above = &outline->rows[parent];
    Row row = {.move = move,
               .parent = parent,
               .level = above->level + 1,
               .played = opening_tree_tally(outline->tree, &above->position, move),
               .name = above->name};

    position_make(&row.position, &above->position, move);
    return row;
}

/* Adds the row and all that follows it. A position met again is opened only if higher up. */
static bool add_row(Outline *outline, Row row, Error *error)
{
    int index = outline->count;
    int earlier = key_map_get(&outline->opened, row.position.key);
    MoveList moves;

    if (index == MAX_OUTLINE_ROWS)
        return error_set(error, "the tree has over %d moves; lower --depth or raise --min-games",
                         MAX_OUTLINE_ROWS);

    Row *rows = memory_grow(outline->rows, &outline->capacity, (size_t)index + 1, sizeof *rows);

    if (!rows)
        return error_set(error, "out of memory");
    outline->rows = rows;
    row.reached = opening_tree_tally(outline->tree, &row.position, NO_MOVE);
    row.has_own_name = opening_names_find(outline->names, &row.position, &row.name);
    row.transposes_to =
        earlier != NO_INDEX && rows[earlier].level <= row.level ? earlier : NO_INDEX;
    rows[outline->count++] = row;
    if (row.transposes_to != NO_INDEX)
        return true;
    if (!key_map_put(&outline->opened, row.position.key, index))
        return error_set(error, "out of memory");

    opening_tree_moves(outline->tree, &row.position, outline->min_games, &moves);
    for (int i = 0; row.level < outline->depth && i < moves.count; i++) {
        if (!add_row(outline, row_after(outline, index, moves.moves[i]), error))
            return false;
    }
    return true;
}

bool outline_build(Outline *outline, Error *error)
{
    Row root = {.position = *game_position(outline->root), .name = {"", ""}};

    root.played = opening_tree_tally(outline->tree, &root.position, NO_MOVE);
    for (int ply = 0; ply < game_plies(outline->root); ply++)
        opening_names_find(outline->names, game_position_at(outline->root, ply), &root.name);
    return add_row(outline, root, error);
}

Move outline_last_move(const Outline *outline, const Row *row, const Position **before)
{
    if (row->level > 0) {
        *before = outline_position_before(outline, row);
        return row->move;
    }
    *before = game_position_at(outline->root, int_max(game_plies(outline->root) - 1, 0));
    return game_last_move(outline->root);
}

void outline_write_line(FILE *file, const Outline *outline, const Row *row)
{
    const Game *root = outline->root;

    if (row->level > 0) {
        outline_write_line(file, outline, &outline->rows[row->parent]);
        move_line_continue(file, outline_position_before(outline, row), row->move,
                           row->level == 1 && game_plies(root) == 0);
        return;
    }
    for (int ply = 0; ply < game_plies(root); ply++)
        move_line_continue(file, game_position_at(root, ply), game_move_at(root, ply), ply == 0);
}
