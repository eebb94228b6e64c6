#include "board/book/opening_tree.h"

#include <stdlib.h>

#include "board/base/memory.h"
#include "board/base/random.h"
#include "board/movegen.h"

void opening_tree_release(OpeningTree *tree)
{
    free(tree->edges);
    key_map_release(&tree->index);
    *tree = (OpeningTree){0};
}

static Key edge_key(Key key, Move move)
{
    return key ^ random_next(&(Random){move});
}

static bool add_edge(OpeningTree *tree, OpeningEdge edge, Error *error)
{
    if (tree->count == MAX_TREE_EDGES)
        return error_set(error, "the games hold over %d different moves; lower --depth",
                         MAX_TREE_EDGES);

    OpeningEdge *edges =
        memory_grow(tree->edges, &tree->capacity, (size_t)tree->count + 1, sizeof *edges);

    if (edges)
        tree->edges = edges;
    if (!edges || !key_map_put(&tree->index, edge_key(edge.key, edge.move), tree->count))
        return error_set(error, "out of memory; lower --depth");
    edges[tree->count++] = edge;
    return true;
}

bool opening_tree_count(OpeningTree *tree, Key key, Color mover, Move move, Result result,
                        Error *error)
{
    int index = key_map_get(&tree->index, edge_key(key, move));

    if (index == NO_INDEX) {
        index = tree->count;
        if (!add_edge(tree, (OpeningEdge){.key = key, .move = move, .mover = (uint8_t)mover},
                      error))
            return false;
    }

    OpeningEdge *edge = &tree->edges[index];

    edge->results.by_result[result] += edge->last_game != tree->games;
    edge->last_game = tree->games;
    return true;
}

/* Pieces never come back, and neither do pawns to their first rank. */
static bool may_lead_to(const Position *position, const Position *root)
{
    Bitboard unmoved = (pieces_of(root, WHITE, PAWN) & rank_bits(1)) |
                       (pieces_of(root, BLACK, PAWN) & rank_bits(root->geometry->ranks - 2));

    return !(unmoved & ~position->by_type[PAWN]) &&
           bitboard_count(occupied_squares(position)) >= bitboard_count(occupied_squares(root));
}

bool opening_tree_add_game(OpeningTree *tree, const PgnGame *game, int plies, const Position *root,
                           int depth, Error *error)
{
    Position position = game->start;
    int cursor = 0;

    if (position.geometry != root->geometry)
        return true;
    tree->games++;
    for (int ply = 0;; ply++) {
        Move move = pgn_next_main_move(game, &cursor);

        if (position.key == root->key)
            plies = int_max(plies, ply + depth);
        if (ply <= plies &&
            !opening_tree_count(tree, position.key, position.side, NO_MOVE, game->result, error))
            return false;
        if (move == NO_MOVE || (ply >= plies && !may_lead_to(&position, root)))
            return true;
        if (ply < plies &&
            !opening_tree_count(tree, position.key, position.side, move, game->result, error))
            return false;
        position_play(&position, move);
    }
}

ResultCounts opening_tree_results(const OpeningTree *tree, const Position *position, Move move)
{
    int index = key_map_get(&tree->index, edge_key(position->key, move));

    return index == NO_INDEX ? (ResultCounts){0} : tree->edges[index].results;
}

void opening_tree_moves(const OpeningTree *tree, const Position *position, int min_games,
                        MoveList *out)
{
    int games[MAX_MOVES];
    MoveList legal;

    movegen_all(position, &legal);
    out->count = 0;
    for (int i = 0; i < legal.count; i++) {
        int played = results_games(opening_tree_results(tree, position, legal.moves[i]));
        int at = out->count;

        if (played < min_games)
            continue;
        for (out->count++; at > 0 && games[at - 1] < played; at--) {
            games[at] = games[at - 1];
            out->moves[at] = out->moves[at - 1];
        }
        games[at] = played;
        out->moves[at] = legal.moves[i];
    }
}
