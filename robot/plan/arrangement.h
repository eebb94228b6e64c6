/* What is believed to stand on each square and slot, and the errands that would change it. */
#pragma once

#include "board/position.h"
#include "robot/profile/layout.h"

/* The squares of a position, and nothing else of it. */
typedef struct Squares {
    uint8_t on[SQUARES];
} Squares;

Squares squares_of(const Position *position);
bool squares_equal(const Squares *a, const Squares *b);

typedef struct Arrangement {
    uint8_t on[SPOTS];
    Piece held; /* By the tool; or NO_PIECE. */
    Spot held_from;
} Arrangement;

/* The position on the board, the spares in their slots, and an empty graveyard. */
void arrangement_init(Arrangement *arrangement, const Layout *layout, const Position *position);

/* With nothing held. */
bool arrangement_shows(const Arrangement *arrangement, const Squares *squares);

/* One piece's journey. A person brings it if `from` is NO_SPOT, and takes it if `to` is. */
typedef struct Errand {
    Piece piece;
    Spot from, to;
} Errand;

static inline bool errand_needs_person(Errand errand)
{
    return errand.from == NO_SPOT || errand.to == NO_SPOT;
}

/* The two halves of an errand. */
void arrangement_lift(Arrangement *arrangement, Errand errand);
void arrangement_set_down(Arrangement *arrangement, Errand errand);

/*
 * The next errand on the way to the goal, or false once it is reached. Every kind of move, the
 * rest of an interrupted one, and setting up again are all just differences to be worked off.
 */
bool arrangement_next_errand(const Arrangement *arrangement, const Layout *layout,
                             const Squares *goal, Errand *out);

typedef struct ErrandText {
    char text[80];
} ErrandText;

/* "white knight" */
ErrandText piece_description(Piece piece);

/* As a request to a person: "put a white queen on e8". */
ErrandText errand_request(Errand errand);
