/* What is believed to stand on each square and slot, and the transfers that would change it. */
#pragma once

#include "board/notation/fen.h"
#include "board/position.h"
#include "robot/profile/layout.h"

/* What stands on each square of a position, and nothing else of it. */
typedef struct Mailbox {
    uint8_t on[SQUARES];
} Mailbox;

Mailbox mailbox_of(const Position *position);
bool mailbox_equal(const Mailbox *a, const Mailbox *b);

typedef struct Arrangement {
    uint8_t on[SPOTS];
    Piece held; /* By the tool; or NO_PIECE. */
    Spot held_from;
} Arrangement;

/* The position on the board, the spares in their slots, and an empty graveyard. */
void arrangement_init(Arrangement *arrangement, const Layout *layout, const Position *position);

/* With nothing held. */
bool arrangement_shows(const Arrangement *arrangement, const Mailbox *squares);

/* One piece's journey. A person brings it if `from` is NO_SPOT, and takes it if `to` is. */
typedef struct Transfer {
    Piece piece;
    Spot from, to;
} Transfer;

static inline bool transfer_needs_person(Transfer transfer)
{
    return transfer.from == NO_SPOT || transfer.to == NO_SPOT;
}

/* The two halves of a transfer. */
void arrangement_lift(Arrangement *arrangement, Transfer transfer);
void arrangement_set_down(Arrangement *arrangement, Transfer transfer);

/*
 * The next transfer on the way to the goal, or false once it is reached. Every kind of move, the
 * rest of an interrupted one, and setting up again are all just differences to be worked off.
 */
bool arrangement_next_transfer(const Arrangement *arrangement, const Layout *layout,
                               const Mailbox *goal, Transfer *out);

typedef struct TransferText {
    char text[80];
} TransferText;

/* "white knight" */
TransferText piece_description(Piece piece);

/* As a request to a person: "put a white queen on e8". */
TransferText transfer_request(Transfer transfer);

/* The board as a FEN's first field. */
FenText placement_format(const uint8_t *squares, const Layout *layout);
