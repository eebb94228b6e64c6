/* What to do on the table about each game that a UCI client shows. */
#pragma once

#include "board/game/game.h"
#include "robot/control/robot.h"

typedef struct TableRules {
    bool moves_opponent;  /* Otherwise a person makes the other side's moves on the table. */
    bool sets_up;         /* Otherwise a person sets up each game. */
    bool asks_for_moves;  /* A move of the other side is not on the table until a person says so. */
    bool has_two_engines; /* The other side's moves come from a second bridge. */
    int reminder_seconds; /* Between repeats of an open request; 0 for none. */
} TableRules;

/* Start from {0}, but for the first three. */
typedef struct TableSync {
    Robot *robot;
    void (*say)(void *context, const char *news);
    void *context;

    TableRules rules;
    Game *game;   /* The latest, with the engine's move if it has made one; or NULL. */
    Color engine; /* The side that the engine last played. */
    bool is_new_game;
    bool is_in_step; /* Whether the table shows the game's position. */
    bool is_held;    /* After a fault, until a person says how to go on. */
} TableSync;

void table_sync_release(TableSync *sync);

/* The engine is about to think in this game, which is taken over and may be NULL. */
void table_sync_follow(TableSync *sync, Game *game);

/* The engine has chosen a legal move in the game that was followed last. */
void table_sync_play(TableSync *sync, Move move);

/* The arm finishes what it began, and catches up with the game. */
void table_sync_resume(TableSync *sync);

/* A person has made the board match the game by hand. */
void table_sync_accept_table(TableSync *sync);
