/*
 * The bridge's own thread for the arm. It keeps the table in step with the games that it is shown,
 * one job after another, so that the dialogue never waits for a move. Any thread may call.
 */
#pragma once

#include "robot/bridge/table_sync.h"
#include "uci/output.h"

typedef struct ArmWorker ArmWorker;

/*  News goes to the output as `info string robot: ...`; it must outlive this. */
ArmWorker *arm_worker_create(Robot *robot, bool has_record, const UciOutput *output, Error *error);

/* Finishes the jobs that are waiting. False if the arm was left holding after a fault. */
bool arm_worker_destroy(ArmWorker *self);

const Profile *arm_worker_profile(const ArmWorker *self);

/* The pause is how long to wait for a person to do as asked; 0 waits for arm_worker_resume(). */
void arm_worker_set_rules(ArmWorker *self, TableRules rules, int pause_seconds);

/* The next game that it is shown is a new one. */
void arm_worker_new_game(ArmWorker *self);

/* The engine is about to think here, so the opponent's move is due on the table. */
void arm_worker_follow(ArmWorker *self, const Game *game);

/* Makes the engine's move in the game that was followed last. */
void arm_worker_play(ArmWorker *self, Move move);

/* Writes a line once the jobs before it are over, whatever came of them. */
void arm_worker_pass_on(ArmWorker *self, const char *line);

/* The person has done as asked, or has cleared a fault and wants the arm to catch up. */
void arm_worker_resume(ArmWorker *self);

/* The person has made the board match the game by hand. */
void arm_worker_accept_table(ArmWorker *self);
