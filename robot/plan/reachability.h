/* Whether an arm can work its whole table, so that no game ends on a square that it cannot reach.
 */
#pragma once

#include "robot/profile/profile.h"

/* Whether the arm can come from rest, take any piece there upright, and lift it over the others. */
bool reachability_check_spot(const Profile *profile, Spot spot, Error *error);

/* Whether the tool fits between neighbours, and rests clear of them all. */
bool reachability_check_spacing(const Profile *profile, Error *error);

/* All of the above; the error is the first fault. */
bool reachability_check_all(const Profile *profile, Error *error);

/* Whether the profile knows where the real jaws are. Our simulator's are always symmetric. */
bool reachability_check_jaws(const Profile *profile, Error *error);

typedef struct BoardFit {
    double square_mm; /* 0 if no board fits. */
    Point centre;
} BoardFit;

/* The largest squares for a board that lies straight in front of the arm, leaving slots aside. */
BoardFit reachability_largest_board(const Profile *profile, int files, int ranks);
