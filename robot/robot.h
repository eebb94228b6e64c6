/*
 * An arm at a table: chess moves in, moved pieces out. It keeps track of what stands on every
 * square and slot. One thread at a time may call, apart from robot_halt().
 */
#pragma once

#include "board/base/command.h"
#include "robot/link/arm.h"
#include "robot/plan/arrangement.h"
#include "robot/sim/simulator.h"

/* Whoever is at the table. The arm is at rest, clear of the board, when it asks. */
typedef struct Person {
    /*
     * Shows a request such as "put a white queen on e8" and waits until it is done; false if the
     * person declines. NULL asks at the terminal. With --sim a simulated hand obeys instead.
     */
    bool (*ask)(void *context, const char *request);
    void *context;
    void (*tell)(void *context, const char *request); /* What that hand does; may be NULL. */
} Person;

typedef struct RobotOptions {
    const char *profile, *port;
    bool sim;
    int64_t seed; /* Of the simulator's noise. */
    const char
        *state; /* A file that records the table after every step, to resume from; or NULL. */
    Person person;
    bool uses_terminal; /* Whether --sim passes its bytes through a pseudo-terminal. */
} RobotOptions;

/* --profile, --port and --sim, for the option table of a command that moves the arm. */
#define ROBOT_OPTIONS(options)                                                               \
    OPTION_TEXT("profile", "FILE", &(options)->profile, "the arm and its table (required)"), \
        OPTION_TEXT("port", "DEVICE", &(options)->port, "such as /dev/ttyUSB0"),             \
        OPTION_FLAG("sim", &(options)->sim, "a simulated arm, faster than real time")

/* Exits with a usage error unless there is a profile, and exactly one of --port and --sim. */
void robot_check_options(const Call *call, const RobotOptions *options);

/*
 * For commands that move the bare arm: makes it, and with --sim its simulator, but does not
 * connect. The caller destroys the arm and then the simulator, also after a failure.
 */
Arm *robot_create_arm(const RobotOptions *options, const Profile *profile, Simulator **simulator,
                      Error *error);

typedef struct Robot Robot;

/*
 * Loads the profile, checks that every spot is in reach, and connects, without moving. The table is
 * taken to be as the state file says, or else set up for a new game.
 */
Robot *robot_open(const RobotOptions *options, Error *error);

/* Leaves the arm holding where it is. Takes NULL. */
void robot_close(Robot *robot);

const Profile *robot_profile(const Robot *robot);

/*
 * A person has set up this position, with the spares in their slots and the graveyard empty.
 * With --sim, the simulated table is set up so. Fails if the position is for another board.
 */
bool robot_assume(Robot *robot, const Position *position, Error *error);

/* A person has made this legal move and kept any captured piece. The simulated table is left. */
bool robot_note_move(Robot *robot, const Position *position, Move move, Error *error);

/* A person has changed the board to show this, as in a take-back, and left the slots alone. */
bool robot_note_board(Robot *robot, const Position *position, Error *error);

/*
 * Carries out a legal move and returns to rest. After a failure or Ctrl-C the arm holds still, and
 * the message says what to do and where any carried piece is. Calling again with the same move
 * reconnects and does only what is left of it.
 */
bool robot_move(Robot *robot, const Position *position, Move move, Error *error);

/* Sets up a position from whatever is on the table, and asks for any pieces that it lacks. */
bool robot_arrange(Robot *robot, const Position *position, Error *error);

/* Does what is left of a move or set-up that was cut short, if there is one. */
bool robot_finish(Robot *robot, Error *error);

/* Whether work that was cut short began or was to end in this position. */
bool robot_was_stopped_at(const Robot *robot, const Position *position);

const Arrangement *robot_arrangement(const Robot *robot);

/* Whether the board is believed to show this position. */
bool robot_shows(const Robot *robot, const Position *position);

/* From any thread: makes the move in progress stop and fail, as Ctrl-C does. */
void robot_halt(Robot *robot);

/* NULL without --sim. */
SimTable *robot_sim_table(Robot *robot);
Simulator *robot_simulator(Robot *robot);
