/* What was played from each position, and how it ended. Keys merge the transpositions. */
#pragma once

#include "board/key_map.h"
#include "board/pgn/pgn.h"

enum { MAX_TREE_BRANCHES = 25000000 };

/* Games, by Result. A game counts once, however often it comes back to a position. */
typedef struct Tally {
    int by_result[RESULT_DRAW + 1];
} Tally;

/* A move from a position. With NO_MOVE, it stands for reaching the position at all. */
typedef struct Branch {
    Key key;
    Move move;
    uint8_t mover;
    int last_game;
    Tally tally;
} Branch;

/* Start from {0}. */
typedef struct OpeningTree {
    Branch *branches;
    int count, games;
    size_t capacity;
    KeyMap index;
} OpeningTree;

void opening_tree_release(OpeningTree *tree);

/* Counts a branch for the game in hand, which is number `games`: the caller raises that first. */
bool opening_tree_count(OpeningTree *tree, Key key, Color mover, Move move, Result result,
                        Error *error);

/*
 * Counts the positions and moves of a game's main line, up to any null move: those of its first
 * `plies`, and those of the `depth` plies after it reaches `root`, whenever that is.
 */
bool opening_tree_add_game(OpeningTree *tree, const PgnGame *game, int plies, const Position *root,
                           int depth, Error *error);

/* All zero for what was never played. */
Tally opening_tree_tally(const OpeningTree *tree, const Position *position, Move move);

/* The moves played in at least `min_games` games, the most frequent first. */
void opening_tree_moves(const OpeningTree *tree, const Position *position, int min_games,
                        MoveList *out);

static inline int tally_finished(Tally tally)
{
    return tally.by_result[RESULT_WHITE_WINS] + tally.by_result[RESULT_DRAW] +
           tally.by_result[RESULT_BLACK_WINS];
}

static inline int tally_games(Tally tally)
{
    return tally_finished(tally) + tally.by_result[RESULT_NONE];
}

/* The side's share of the points in the finished games, of which there must be one. */
static inline double tally_percent(Tally tally, Color color)
{
    return (100.0 * tally.by_result[result_win_for(color)] + 50.0 * tally.by_result[RESULT_DRAW]) /
           tally_finished(tally);
}
