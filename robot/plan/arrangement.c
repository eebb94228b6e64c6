#include "robot/plan/arrangement.h"

#include <stdio.h>
#include <string.h>

Mailbox mailbox_of(const Position *position)
{
    Mailbox squares;

    memcpy(squares.on, position->pieces, SQUARES);
    return squares;
}

bool mailbox_equal(const Mailbox *a, const Mailbox *b)
{
    return memcmp(a->on, b->on, SQUARES) == 0;
}

void arrangement_init(Arrangement *arrangement, const Layout *layout, const Position *position)
{
    *arrangement = (Arrangement){.held = NO_PIECE, .held_from = NO_SPOT};
    memcpy(arrangement->on, position->pieces, SQUARES);
    for (int slot = 0; slot < MAX_SLOTS; slot++)
        arrangement->on[SQUARES + slot] =
            (uint8_t)(slot < layout->slot_count ? layout->spares[slot] : NO_PIECE);
}

bool arrangement_shows(const Arrangement *arrangement, const Mailbox *squares)
{
    return arrangement->held == NO_PIECE && memcmp(arrangement->on, squares->on, SQUARES) == 0;
}

void arrangement_lift(Arrangement *arrangement, Transfer transfer)
{
    if (transfer.from != NO_SPOT)
        arrangement->on[transfer.from] = NO_PIECE;
    arrangement->held = transfer.piece;
    arrangement->held_from = transfer.from;
}

void arrangement_set_down(Arrangement *arrangement, Transfer transfer)
{
    if (transfer.to != NO_SPOT)
        arrangement->on[transfer.to] = (uint8_t)transfer.piece;
    arrangement->held = NO_PIECE;
    arrangement->held_from = NO_SPOT;
}

/* ---- Choosing a transfer */

typedef struct SortingTask {
    const uint8_t *on, *goal;
    const Layout *layout;
} SortingTask;

typedef bool SpotTest(const SortingTask *task, Spot spot, Piece piece);

static bool is_stray(const SortingTask *task, Square square)
{
    return task->on[square] != NO_PIECE && task->on[square] != task->goal[square];
}

static bool awaits(const SortingTask *task, Spot spot, Piece piece)
{
    return spot < SQUARES && task->on[spot] == NO_PIECE && task->goal[spot] == piece;
}

static bool is_graveyard(const SortingTask *task, Spot spot)
{
    return spot >= SQUARES && task->layout->spares[spot - SQUARES] == NO_PIECE;
}

static bool is_free_grave(const SortingTask *task, Spot spot, Piece piece)
{
    (void)piece;
    return is_graveyard(task, spot) && task->on[spot] == NO_PIECE;
}

static bool lacks_its_spare(const SortingTask *task, Spot spot, Piece piece)
{
    return spot >= SQUARES && task->layout->spares[spot - SQUARES] == piece &&
           task->on[spot] == NO_PIECE;
}

static bool has_captured(const SortingTask *task, Spot spot, Piece piece)
{
    return is_graveyard(task, spot) && task->on[spot] == piece;
}

static bool has_in_store(const SortingTask *task, Spot spot, Piece piece)
{
    return spot >= SQUARES && task->on[spot] == piece;
}

/* The spot nearest to `origin` that passes the test, or NO_SPOT. */
static Spot nearest(const SortingTask *task, Spot origin, SpotTest *passes, Piece piece)
{
    Point from = layout_point(task->layout, origin);
    Spot best = NO_SPOT;
    double least = INFINITY;

    for (Spot spot = 0; spot < SPOTS; spot++) {
        if (!layout_has_spot(task->layout, spot) || !passes(task, spot, piece))
            continue;

        double distance = point_distance(from, layout_point(task->layout, spot));

        if (distance < least) {
            least = distance;
            best = spot;
        }
    }
    return best;
}

static Spot nearest_of_either(const SortingTask *task, Spot origin, SpotTest *first,
                              SpotTest *second, Piece piece)
{
    Spot spot = nearest(task, origin, first, piece);

    return spot != NO_SPOT ? spot : nearest(task, origin, second, piece);
}

static Spot storage_for(const SortingTask *task, Spot from, Piece piece)
{
    return nearest_of_either(task, from, lacks_its_spare, is_free_grave, piece);
}

static Transfer finish_carrying(const SortingTask *task, Piece piece, Spot from)
{
    Spot to = nearest(task, from, awaits, piece);

    if (to == NO_SPOT)
        to = storage_for(task, from, piece);
    return (Transfer){piece, from, to != NO_SPOT ? to : from};
}

/* Captured pieces and promoted pawns leave the board; first those that are in the way. */
static bool clear_surplus(const SortingTask *task, Transfer *out)
{
    int surplus[PIECES + 1] = {0};
    Square chosen = NO_SQUARE;

    for (Square square = 0; square < SQUARES; square++) {
        surplus[task->on[square]]++;
        surplus[task->goal[square]]--;
    }
    for (Square square = 0; square < SQUARES; square++) {
        if (is_stray(task, square) && surplus[task->on[square]] > 0 &&
            (chosen == NO_SQUARE || task->goal[square] != NO_PIECE))
            chosen = square;
    }
    if (chosen != NO_SQUARE)
        *out = (Transfer){task->on[chosen], chosen, storage_for(task, chosen, task->on[chosen])};
    return chosen != NO_SQUARE;
}

/* Kings go first, as the laws ask in castling. */
static bool move_on_board(const SortingTask *task, Transfer *out)
{
    for (Piece piece = PIECES - 1; piece >= 0; piece--) {
        for (Square from = 0; from < SQUARES; from++) {
            if (task->on[from] != piece || !is_stray(task, from))
                continue;
            *out = (Transfer){piece, from, nearest(task, from, awaits, piece)};
            if (out->to != NO_SPOT)
                return true;
        }
    }
    return false;
}

/* Pieces that stand on each other's squares, as in some Chess960 castling: one steps aside. */
static bool break_deadlock(const SortingTask *task, Transfer *out)
{
    for (Square from = 0; from < SQUARES; from++) {
        if (is_stray(task, from) && task->goal[from] != NO_PIECE) {
            *out = (Transfer){task->on[from], from,
                              nearest_of_either(task, from, awaits, is_free_grave, NO_PIECE)};
            return true;
        }
    }
    return false;
}

/* The person is asked only once the arm has done all that it can. */
static bool fetch_missing(const SortingTask *task, Transfer *out)
{
    bool is_needed = false;

    for (Square to = SQUARES - 1; to >= 0; to--) {
        Piece piece = task->goal[to];

        if (task->on[to] == piece)
            continue;
        is_needed = true;
        *out =
            (Transfer){piece, nearest_of_either(task, to, has_captured, has_in_store, piece), to};
        if (out->from != NO_SPOT)
            break;
    }
    return is_needed;
}

bool arrangement_next_transfer(const Arrangement *arrangement, const Layout *layout,
                               const Mailbox *goal, Transfer *out)
{
    SortingTask task = {arrangement->on, goal->on, layout};

    if (arrangement->held != NO_PIECE) {
        *out = finish_carrying(&task, arrangement->held, arrangement->held_from);
        return true;
    }
    return clear_surplus(&task, out) || move_on_board(&task, out) || break_deadlock(&task, out) ||
           fetch_missing(&task, out);
}

TransferText piece_description(Piece piece)
{
    TransferText words;

    snprintf(words.text, sizeof words.text, "%s %s",
             piece_color(piece) == WHITE ? "white" : "black", piece_type_name(piece_type(piece)));
    return words;
}

TransferText transfer_request(Transfer transfer)
{
    TransferText words;
    bool brings = transfer.from == NO_SPOT;

    snprintf(words.text, sizeof words.text, brings ? "put a %.20s on %s" : "take the %.20s off %s",
             piece_description(transfer.piece).text,
             spot_name(brings ? transfer.to : transfer.from).text);
    return words;
}

FenText placement_format(const uint8_t *squares, const Layout *layout)
{
    FenText fen = {{0}};
    char *end = fen.text;

    for (int rank = layout->ranks - 1; rank >= 0; rank--) {
        for (int file = 0; file < layout->files; file++) {
            Piece piece = squares[square_at(file, rank)];

            if (piece != NO_PIECE)
                *end++ = piece_letter(piece);
            else if (file > 0 && end[-1] >= '1' && end[-1] < '8')
                end[-1]++;
            else
                *end++ = '1';
        }
        *end++ = rank > 0 ? '/' : '\0';
    }
    return fen;
}
