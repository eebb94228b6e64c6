/* The steps of the tool that turn one arrangement of the pieces into another. */
#pragma once

#include "robot/motion/kinematics.h"
#include "robot/plan/arrangement.h"
#include "robot/profile/profile.h"

enum { MAX_STEPS = 2000 };
enum { MAX_GRIP_LEAN_DEGREES = 5 }; /* From the usual tilt. A piece rights itself from so much. */

typedef enum StepKind { STEP_MOVE, STEP_OPEN, STEP_CLOSE, STEP_ASK } StepKind;

typedef struct Step {
    StepKind kind;
    Point point;       /* For STEP_MOVE. */
    Transfer transfer; /* What the step serves. Its piece is NO_PIECE if there is none. */
    int line;          /* In a program's file; otherwise 0. */
} Step;

typedef struct Plan {
    int count;
    Step steps[MAX_STEPS];
    int64_t duration_ms; /* Without settling or the link's delays; set by plan_check(). */
} Plan;

/*
 * Plans from wherever the joints are, even with a piece in hand, to the goal and back to rest, and
 * checks the whole of it. The arm is at rest for every STEP_ASK.
 */
bool plan_make(Plan *out, const Profile *profile, const Joints *start,
               const Arrangement *arrangement, const Mailbox *goal, Error *error);

/* Only the way back to rest, above a table of which nothing is known. */
bool plan_make_return(Plan *out, const Profile *profile, const Joints *start, Error *error);

/* Follows every trajectory for reach and joint limits. `faulty` gets the step to blame; may be
 * NULL. */
bool plan_check(Plan *plan, const Profile *profile, const Joints *start, int *faulty, Error *error);

bool plan_rest_joints(Joints *out, const Profile *profile, Error *error);

/* The tool point's height when it carries a piece over the tallest, which no plan goes above. */
double plan_ceiling_mm(const Profile *profile);

/* Where the tool point is when it takes a piece of this type. */
Point plan_grip_point(const Profile *profile, Spot spot, PieceType type);

/* About the longest that the arm takes to move one piece, from rest to rest. */
int64_t plan_longest_transfer_ms(const Profile *profile);

double plan_lowest_surface_mm(const Layout *layout);
