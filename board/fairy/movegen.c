#include "board/fairy/movegen.h"

#include "board/generator.h"

/* A constant one of these specialises the generator. */
typedef enum Purpose { TO_LIST, TO_COUNT, TO_FIND_ONE } Purpose;

typedef struct Harvest {
    const FairyPosition *position;
    Purpose purpose;
    Move *moves;
    int count;
} Harvest;

typedef struct Pins {
    Bitboard pinned;
    Bitboard leash[SQUARES]; /* Where each pinned piece may go; unset for other squares. */
} Pins;

static ALWAYS_INLINE void add(Harvest *harvest, Move move)
{
    if (harvest->purpose == TO_LIST)
        harvest->moves[harvest->count] = move;
    harvest->count++;
}

static ALWAYS_INLINE void add_targets(Harvest *harvest, Square from, Bitboard targets)
{
    if (UNLIKELY(fairy_promotes(harvest->position, from))) {
        while (targets) {
            Square to = bitboard_pop(&targets);

            for (PieceType type = QUEEN; type >= KNIGHT; type--)
                add(harvest, move_promoting(from, to, type));
        }
    } else if (harvest->purpose == TO_LIST) {
        while (targets)
            add(harvest, fairy_move_to(harvest->position, from, bitboard_pop(&targets)));
    } else {
        harvest->count += bitboard_count(targets);
    }
}

static ALWAYS_INLINE void find_pins(Pins *pins, const FairyPosition *position)
{
    Square king = position->king[position->side];
    Bitboard snipers = 0;

    UNROLLED
    for (Movement movement = 0; movement < MOVEMENTS; movement++)
        snipers |= movement_rides(movement)
                       ? position->by_movement[movement] & movement_reach(movement, WHITE, king)
                       : 0;

    pins->pinned = 0;
    for (snipers &= position->by_color[opponent_of(position->side)]; snipers;) {
        Square sniper = bitboard_pop(&snipers);
        Bitboard shields = rider_squares_between(king, sniper) & fairy_occupied(position);

        if (shields && !bitboard_has_several(shields)) {
            pins->pinned |= shields;
            pins->leash[bitboard_first(shields)] =
                rider_squares_between(king, sniper) | square_bit(sniper);
        }
    }
}

/* Where any piece but the king must land: everywhere, unless in check. */
static ALWAYS_INLINE Bitboard find_evasions(const FairyPosition *position)
{
    Square king = position->king[position->side];
    Bitboard evasions = ALL_SQUARES;

    for (Bitboard set = position->checkers; set;) {
        Square checker = bitboard_pop(&set);
        const MoveMasks *masks =
            &fairy_rules_at(position, checker)->masks[opponent_of(position->side)][checker];
        bool leaps = bitboard_has(masks->leaps | masks->captures, king);

        evasions &= square_bit(checker) | (leaps ? 0 : rider_squares_between(king, checker));
    }
    return evasions;
}

/* In Chess960 the rook may have shielded the king's target, so look again once both have moved. */
static bool may_castle(const FairyPosition *position, Move move, Bitboard danger)
{
    Bitboard occupied = fairy_occupied(position);
    Bitboard afterwards = (occupied ^ square_bit(move_from(move)) ^ square_bit(move_to(move))) |
                          square_bit(castle_rook_target(move));

    return castle_has_room(move, occupied) && !(castle_king_walk(move) & danger) &&
           !fairy_attackers(position, opponent_of(position->side), castle_king_target(move),
                            afterwards);
}

static ALWAYS_INLINE void add_king_moves(Harvest *harvest)
{
    const FairyPosition *position = harvest->position;
    Color us = position->side;
    Square king = position->king[us];
    Bitboard danger =
        fairy_attacks_by(position, opponent_of(us), fairy_occupied(position) ^ square_bit(king));
    Bitboard rooks = position->checkers ? 0 : position->castling_rooks & position->by_color[us];

    add_targets(harvest, king,
                king_attacks(king) & position->geometry->area & ~position->by_color[us] & ~danger);
    while (rooks) {
        Move move = move_of(king, bitboard_pop(&rooks), MOVE_CASTLE);

        if (may_castle(position, move, danger))
            add(harvest, move);
    }
}

static ALWAYS_INLINE int gather(Harvest harvest)
{
    const FairyPosition *position = harvest.position;
    Bitboard pieces =
        position->by_color[position->side] ^ square_bit(position->king[position->side]);
    Bitboard evasions = find_evasions(position);
    Pins pins;

    find_pins(&pins, position);
    while (evasions && pieces) {
        Square from = bitboard_pop(&pieces);
        Bitboard allowed = bitboard_has(pins.pinned, from) ? evasions & pins.leash[from] : evasions;

        add_targets(&harvest, from, fairy_targets(position, from) & allowed);
        if (harvest.purpose == TO_FIND_ONE && harvest.count > 0)
            return harvest.count;
    }
    if (UNLIKELY(position->en_passant != NO_SQUARE)) {
        for (Bitboard set = fairy_en_passant_captors(position); set;)
            add(&harvest, move_of(bitboard_pop(&set), position->en_passant, MOVE_EN_PASSANT));
    }
    add_king_moves(&harvest);
    return harvest.count;
}

void fairy_list_moves(const FairyPosition *position, FairyMoves *list)
{
    list->count = gather((Harvest){position, TO_LIST, list->moves, 0});
}

int fairy_count_moves(const FairyPosition *position)
{
    return gather((Harvest){position, TO_COUNT, NULL, 0});
}

bool fairy_has_move(const FairyPosition *position)
{
    return gather((Harvest){position, TO_FIND_ONE, NULL, 0}) > 0;
}

static NEVER_INLINE bool is_listed(const FairyPosition *position, Move move)
{
    FairyMoves list;

    fairy_list_moves(position, &list);
    while (list.count > 0 && list.moves[list.count - 1] != move)
        list.count--;
    return list.count > 0;
}

bool fairy_move_is_legal(const FairyPosition *position, Move move)
{
    Square from = move_from(move);
    Square to = move_to(move);

    if (!bitboard_has(position->by_color[position->side], from) || move_kind(move) > MOVE_TO_QUEEN)
        return false;
    if (UNLIKELY(move_kind(move) == MOVE_CASTLE || move_kind(move) == MOVE_EN_PASSANT))
        return is_listed(position, move);
    return bitboard_has(fairy_targets(position, from), to) &&
           (fairy_promotes(position, from) ? move_is_promotion(move)
                                           : move == fairy_move_to(position, from, to)) &&
           fairy_step_is_safe(position, from, to, to);
}
