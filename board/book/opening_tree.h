/* What was played from each position, and how it ended. Keys merge the transpositions. */
#pragma once

#include "board/key_map.h"
#include "board/pgn/pgn.h"

enum { MAX_TREE_EDGES = 25000000 };

/* Games, by Result. A game counts once, however often it comes back to a position. */
typedef struct ResultCounts {
    int by_result[RESULT_DRAW + 1];
} ResultCounts;

/* A move from a position. With NO_MOVE, it stands for reaching the position at all. */
typedef struct OpeningEdge {
    Key key;
    Move move;
    uint8_t mover;
    int last_game;
    ResultCounts results;
} OpeningEdge;

/* Start from {0}. */
typedef struct OpeningTree {
    OpeningEdge *edges;
    int count, games;
    size_t capacity;
    KeyMap index;
} OpeningTree;

void opening_tree_release(OpeningTree *tree);

/* Counts a edge for the game in hand, which is number `games`: the caller raises that first. */
bool opening_tree_count(OpeningTree *tree, Key key, Color mover, Move move, Result result,
                        Error *error);

/*
 * Counts the positions and moves of a game's main line, up to any null move: those of its first
 * `plies`, and those of the `depth` plies after it reaches `root`, whenever that is.
 */
bool opening_tree_add_game(OpeningTree *tree, const PgnGame *game, int plies, const Position *root,
                           int depth, Error *error);

/* All zero for what was never played. */
ResultCounts opening_tree_results(const OpeningTree *tree, const Position *position, Move move);

/* The moves played in at least `min_games` games, the most frequent first. */
void opening_tree_moves(const OpeningTree *tree, const Position *position, int min_games,
                        MoveList *out);

static inline int results_finished(ResultCounts results)
{
    return results.by_result[RESULT_WHITE_WINS] + results.by_result[RESULT_DRAW] +
           results.by_result[RESULT_BLACK_WINS];
}

static inline int results_games(ResultCounts results)
{
    return results_finished(results) + results.by_result[RESULT_NONE];
}

/* The side's share of the points in the finished games, of which there must be one. */
static inline double results_percent(ResultCounts results, Color color)
{
    return (100.0 * results.by_result[result_win_for(color)] +
            50.0 * results.by_result[RESULT_DRAW]) /
           results_finished(results);
}
