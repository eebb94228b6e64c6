#include "engine/analysis/explorer.h"

#include <stdlib.h>

#include "board/base/memory.h"
#include "board/game/move_line.h"

void explorer_release(Explorer *explorer)
{
    free(explorer->rows);
    key_map_release(&explorer->opened);
}

static ExplorerRow row_after(const Explorer *explorer, int parent, Move move)
{
    const ExplorerRow *above = &explorer->rows[parent];
    ExplorerRow row = {.move = move,
                       .parent = parent,
                       .level = above->level + 1,
                       .played = opening_tree_results(explorer->tree, &above->position, move),
                       .name = above->name};

    position_make(&row.position, &above->position, move);
    return row;
}

/* Adds the row and all that follows it. A position met again is opened only if higher up. */
static bool add_row(Explorer *explorer, ExplorerRow row, Error *error)
{
    int index = explorer->count;
    int earlier = key_map_get(&explorer->opened, row.position.key);
    MoveList moves;

    if (index == MAX_EXPLORER_ROWS)
        return error_set(error, "the tree has over %d moves; lower --depth or raise --min-games",
                         MAX_EXPLORER_ROWS);

    ExplorerRow *rows =
        memory_grow(explorer->rows, &explorer->capacity, (size_t)index + 1, sizeof *rows);

    if (!rows)
        return error_set(error, "out of memory");
    explorer->rows = rows;
    row.reached = opening_tree_results(explorer->tree, &row.position, NO_MOVE);
    row.has_own_name = opening_names_find(explorer->names, &row.position, &row.name);
    row.transposes_to =
        earlier != NO_INDEX && rows[earlier].level <= row.level ? earlier : NO_INDEX;
    rows[explorer->count++] = row;
    if (row.transposes_to != NO_INDEX)
        return true;
    if (!key_map_put(&explorer->opened, row.position.key, index))
        return error_set(error, "out of memory");

    opening_tree_moves(explorer->tree, &row.position, explorer->min_games, &moves);
    for (int i = 0; row.level < explorer->depth && i < moves.count; i++) {
        if (!add_row(explorer, row_after(explorer, index, moves.moves[i]), error))
            return false;
    }
    return true;
}

bool explorer_build(Explorer *explorer, Error *error)
{
    ExplorerRow root = {.position = *game_position(explorer->root), .name = {"", ""}};

    root.played = opening_tree_results(explorer->tree, &root.position, NO_MOVE);
    for (int ply = 0; ply < game_plies(explorer->root); ply++)
        opening_names_find(explorer->names, game_position_at(explorer->root, ply), &root.name);
    return add_row(explorer, root, error);
}

Move explorer_last_move(const Explorer *explorer, const ExplorerRow *row, const Position **before)
{
    if (row->level > 0) {
        *before = explorer_position_before(explorer, row);
        return row->move;
    }
    *before = game_position_at(explorer->root, int_max(game_plies(explorer->root) - 1, 0));
    return game_last_move(explorer->root);
}

void explorer_write_line(FILE *file, const Explorer *explorer, const ExplorerRow *row)
{
    const Game *root = explorer->root;

    if (row->level > 0) {
        explorer_write_line(file, explorer, &explorer->rows[row->parent]);
        move_line_continue(file, explorer_position_before(explorer, row), row->move,
                           row->level == 1 && game_plies(root) == 0);
        return;
    }
    for (int ply = 0; ply < game_plies(root); ply++)
        move_line_continue(file, game_position_at(root, ply), game_move_at(root, ply), ply == 0);
}
