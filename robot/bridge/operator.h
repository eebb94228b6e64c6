/*
 * The bridge's own thread for the arm. It keeps the table in step with the games that it is shown,
 * one job after another, so that the dialogue never waits for a move. Any thread may call.
 */
#pragma once

#include "robot/bridge/follower.h"
#include "uci/output.h"

typedef struct Operator Operator;

/* Opens the robot. News goes to the output as `info string robot: ...`; it must outlive this. */
Operator *operator_create(const RobotOptions *options, const UciOutput *output, Error *error);

/* Finishes the jobs that are waiting. False if the arm was left holding after a fault. */
bool operator_destroy(Operator *self);

const Profile *operator_profile(const Operator *self);

/* The pause is how long to wait for a person to do as asked; 0 waits for operator_resume(). */
void operator_set_rules(Operator *self, TableRules rules, int pause_seconds);

/* The next game that it is shown is a new one. */
void operator_new_game(Operator *self);

/* The engine is about to think here, so the opponent's move is due on the table. */
void operator_follow(Operator *self, const Game *game);

/* Makes the engine's move in the game that was followed last. */
void operator_play(Operator *self, Move move);

/* Writes a line once the jobs before it are over, whatever came of them. */
void operator_pass_on(Operator *self, const char *line);

/* The person has done as asked, or has cleared a fault and wants the arm to catch up. */
void operator_resume(Operator *self);

/* The person has made the board match the game by hand. */
void operator_accept_table(Operator *self);
