/*
 * The one move generator, as a template: constant arguments specialise it by colour, by the kind
 * of move wanted, and by whether moves are listed or only counted. Use it through movegen.h.
 */
#pragma once

#include "board/king_safety.h"

typedef enum MoveFilter { NOISY_MOVES = 1, QUIET_MOVES = 2, ALL_MOVES = 3 } MoveFilter;

typedef struct Generator {
    const Position *position;
    Color us;
    MoveFilter filter;
    Move *moves; /* Unused when only counting. */
    bool listing;
    int count;

    Square king;
    Bitboard ours, theirs, occupied;
    Bitboard evasions;      /* Where any man but the king must land: everywhere, unless in check. */
    const Bitboard *danger; /* What king_danger() would give, if the caller knows it already. */
} Generator;

static ALWAYS_INLINE void emit(Generator *g, Move move)
{
    if (g->listing)
        g->moves[g->count] = move;
    g->count++;
}

static ALWAYS_INLINE void emit_from(Generator *g, Square from, Bitboard targets)
{
    if (!g->listing)
        g->count += bitboard_count(targets);
    while (g->listing && targets)
        emit(g, move_of(from, bitboard_pop(&targets), MOVE_NORMAL));
}

static ALWAYS_INLINE void emit_pawns(Generator *g, Bitboard targets, int step, MoveKind kind)
{
    if (!g->listing)
        g->count += bitboard_count(targets);
    while (g->listing && targets) {
        Square to = bitboard_pop(&targets);

        emit(g, move_of(to - step, to, kind));
    }
}

static ALWAYS_INLINE void emit_promotions(Generator *g, Bitboard targets, int step, bool captures)
{
    if (g->filter & NOISY_MOVES)
        emit_pawns(g, targets, step, MOVE_TO_QUEEN);
    if (g->filter & (captures ? NOISY_MOVES : QUIET_MOVES)) {
        emit_pawns(g, targets, step, MOVE_TO_KNIGHT);
        emit_pawns(g, targets, step, MOVE_TO_ROOK);
        emit_pawns(g, targets, step, MOVE_TO_BISHOP);
    }
}

static ALWAYS_INLINE void generate_en_passant(Generator *g, Bitboard pawns)
{
    Square to = g->position->en_passant;

    for (Bitboard captors = pawn_attacks(opponent_of(g->us), to) & pawns; captors;) {
        Square from = bitboard_pop(&captors);

        if (en_passant_is_safe(g->position, g->us, from, to))
            emit(g, move_of(from, to, MOVE_EN_PASSANT));
    }
}

/* All pawns at once. A pinned pawn moves only along the line that it shares with its king. */
static ALWAYS_INLINE void generate_pawn_moves(Generator *g)
{
    const Geometry *geometry = g->position->geometry;
    Color us = g->us;
    int step = pawn_step(us);
    Bitboard pawns = g->ours & g->position->by_type[PAWN];
    Bitboard free = ~g->position->pinned;
    Bitboard line_to_a = (us == WHITE ? attack_tables.falling : attack_tables.rising)[g->king];
    Bitboard line_to_h = (us == WHITE ? attack_tables.rising : attack_tables.falling)[g->king];
    Bitboard victims = g->theirs & g->evasions;

    Bitboard to_a = advance(us, toward_file_a(pawns & (free | line_to_a))) & victims;
    Bitboard to_h = advance(us, toward_file_h(pawns & (free | line_to_h))) & victims;
    Bitboard once = advance(us, pawns & (free | file_bits(square_file(g->king)))) & ~g->occupied;
    Bitboard twice = advance(us, once & geometry->double_step_via[us]) & ~g->occupied & g->evasions;

    once &= g->evasions;
    if (UNLIKELY((once | to_a | to_h) & geometry->end_ranks)) {
        emit_promotions(g, to_a & geometry->end_ranks, step - 1, true);
        emit_promotions(g, to_h & geometry->end_ranks, step + 1, true);
        emit_promotions(g, once & geometry->end_ranks, step, false);
        to_a &= ~geometry->end_ranks;
        to_h &= ~geometry->end_ranks;
        once &= ~geometry->end_ranks;
    }
    if (g->filter & NOISY_MOVES) {
        emit_pawns(g, to_a, step - 1, MOVE_NORMAL);
        emit_pawns(g, to_h, step + 1, MOVE_NORMAL);
        if (UNLIKELY(g->position->en_passant != NO_SQUARE))
            generate_en_passant(g, pawns);
    }
    if (g->filter & QUIET_MOVES) {
        emit_pawns(g, once, step, MOVE_NORMAL);
        emit_pawns(g, twice, 2 * step, MOVE_DOUBLE_STEP);
    }
}

/* Moves the given pieces as the given type does. */
static ALWAYS_INLINE void generate_moves_as(Generator *g, PieceType type, Bitboard pieces,
                                            Bitboard targets)
{
    Bitboard pinned = pieces & g->position->pinned;

    for (Bitboard free = pieces ^ pinned; free;) {
        Square from = bitboard_pop(&free);

        emit_from(g, from, piece_attacks(type, from, g->occupied) & targets);
    }
    while (type != KNIGHT && UNLIKELY(pinned)) {
        Square from = bitboard_pop(&pinned);

        emit_from(g, from,
                  piece_attacks(type, from, g->occupied) & targets & line_through(g->king, from));
    }
}

/* The squares that the king crosses and lands on. */
static inline Bitboard castle_king_walk(Move move)
{
    return squares_between(move_from(move), castle_king_target(move)) |
           square_bit(castle_king_target(move));
}

static inline bool castle_has_room(Move move, Bitboard occupied)
{
    Bitboard needed = castle_king_walk(move) | squares_between(move_from(move), move_to(move)) |
                      square_bit(castle_rook_target(move));

    return !(needed & (occupied ^ square_bit(move_from(move)) ^ square_bit(move_to(move))));
}

/* The rooks with nothing between them and the king; usually none. */
static ALWAYS_INLINE Bitboard castling_candidates(const Generator *g)
{
    Bitboard rooks = g->position->castling_rooks & g->ours;

    if (!(g->filter & QUIET_MOVES) || !rooks || g->position->checkers)
        return 0;
    return rooks & rook_attacks(g->king, g->occupied) & ~g->position->pinned;
}

static ALWAYS_INLINE void generate_king_moves(Generator *g, Bitboard targets)
{
    Bitboard steps = king_attacks(g->king) & targets;
    Bitboard rooks = castling_candidates(g);

    if (!(steps | rooks))
        return;

    Bitboard danger = g->danger ? *g->danger : king_danger(g->position, g->us);

    emit_from(g, g->king, steps & ~danger);
    while (rooks) {
        Move move = move_of(g->king, bitboard_pop(&rooks), MOVE_CASTLE);

        if (castle_has_room(move, g->occupied) && !(castle_king_walk(move) & danger))
            emit(g, move);
    }
}

static ALWAYS_INLINE Bitboard evasion_squares(const Position *position, Square king)
{
    Bitboard checkers = position->checkers;

    if (!checkers)
        return ALL_SQUARES;
    if (bitboard_has_several(checkers))
        return 0;
    return checkers | squares_between(king, bitboard_first(checkers));
}

static ALWAYS_INLINE Generator generator_for(const Position *position, Color us, MoveFilter filter)
{
    Square king = king_square(position, us);

    return (Generator){.position = position,
                       .us = us,
                       .filter = filter,
                       .king = king,
                       .ours = position->by_color[us],
                       .theirs = position->by_color[opponent_of(us)],
                       .occupied = occupied_squares(position),
                       .evasions = evasion_squares(position, king)};
}

static ALWAYS_INLINE void generate_all_but_king_moves(Generator *g, Bitboard targets)
{
    const Position *position = g->position;

    generate_pawn_moves(g);
    generate_moves_as(g, KNIGHT, g->ours & position->by_type[KNIGHT], targets & g->evasions);
    generate_moves_as(g, BISHOP, g->ours & diagonal_sliders(position), targets & g->evasions);
    generate_moves_as(g, ROOK, g->ours & orthogonal_sliders(position), targets & g->evasions);
}

static ALWAYS_INLINE int generate(Generator *g)
{
    Bitboard targets = (g->filter & NOISY_MOVES ? g->theirs : 0) |
                       (g->filter & QUIET_MOVES ? g->position->geometry->area & ~g->occupied : 0);

    generate_all_but_king_moves(g, targets);
    generate_king_moves(g, targets);
    return g->count;
}

static ALWAYS_INLINE int count_moves(const Position *position, Color us)
{
    Generator generator = generator_for(position, us, ALL_MOVES);

    return generate(&generator);
}

static ALWAYS_INLINE void list_moves(const Position *position, Color us, MoveFilter filter,
                                     const Bitboard *danger, MoveList *list)
{
    Generator generator = generator_for(position, us, filter);

    generator.danger = danger;
    generator.listing = true;
    generator.moves = list->moves;
    list->count = generate(&generator);
}
