/*
 * The last ply's moves are counted, and never listed or made (bulk counting). And most moves of the
 * ply before leave the opponent's checks, pins and king moves as they would be after a null move,
 * and many all of its moves: so that is worked out once, and only the rest for each move.
 */
#include "board/perft/last_plies.h"

#include "board/base/cpu.h"
#include "board/generator.h"
#include "board/make.h"
#include "board/movegen.h"

/* What the opponent's moves depend on. */
typedef struct Sensitivity {
    Bitboard king[PIECE_TYPES]; /* Where such a piece of ours bears on its king's moves or pins. */
    Bitboard mobility;          /* Where any piece of ours changes its other pieces' moves. */
    Bitboard danger;            /* Of the squares that its king might go to. */
} Sensitivity;

/* The king's steps, and all that its castling needs empty or safe. */
static ALWAYS_INLINE Bitboard king_zone(const Position *position, Color them, Square king)
{
    Bitboard theirs = position->by_color[them];
    Bitboard zone = king_attacks(king) & ~theirs;

    for (Bitboard rooks = position->castling_rooks & theirs; rooks;) {
        Move castle = move_of(king, bitboard_pop(&rooks), MOVE_CASTLE);

        if (castle_has_room(castle, theirs))
            zone |= castle_king_walk(castle) | squares_between(king, move_to(castle)) |
                    square_bit(castle_rook_target(castle));
    }
    return zone;
}

static ALWAYS_INLINE void find_king_sensitivity(Sensitivity *out, const Position *position,
                                                Color us)
{
    Color them = opponent_of(us);
    Square king = king_square(position, them);
    Bitboard ours = position->by_color[us];
    Bitboard occupied = occupied_squares(position) ^ square_bit(king);
    Bitboard zone = king_zone(position, them, king);
    Bitboard knight = knight_attacks(king);
    Bitboard near = 0;
    Bitboard diagonal = 0;
    Bitboard straight = 0;
    Bitboard any = zone | king_attacks(king) | position->castling_rooks;

    for (Bitboard set = zone; set;) {
        Square square = bitboard_pop(&set);

        knight |= knight_attacks(square);
        near |= king_attacks(square);
        diagonal |= bishop_attacks(square, occupied);
        straight |= rook_attacks(square, occupied);
    }
    /* Any piece may open or close the line of a slider of ours, to the zone or to the king. */
    for (Bitboard set = ours & diagonal_sliders(position); set;)
        any |= bishop_attacks(bitboard_pop(&set), occupied) & diagonal;
    for (Bitboard set = ours & orthogonal_sliders(position); set;)
        any |= rook_attacks(bitboard_pop(&set), occupied) & straight;
    for (Bitboard set = ours & ((bishop_pseudo_attacks(king) & diagonal_sliders(position)) |
                                (rook_pseudo_attacks(king) & orthogonal_sliders(position)));
         set;)
        any |= squares_between(king, bitboard_pop(&set));

    /* X-rays through one of the king's own pieces find the squares that pin. */
    diagonal |= bishop_attacks(king, occupied & ~(bishop_attacks(king, occupied) & ~ours));
    straight |= rook_attacks(king, occupied & ~(rook_attacks(king, occupied) & ~ours));

    out->king[PAWN] = any | pawn_attacks_of_all(them, zone | square_bit(king));
    out->king[KNIGHT] = any | knight;
    out->king[BISHOP] = any | diagonal;
    out->king[ROOK] = any | straight;
    out->king[QUEEN] = any | diagonal | straight;
    out->king[KING] = any | near;
    out->danger = zone ? king_danger(position, them) : 0;
}

static ALWAYS_INLINE Bitboard mobility_squares(const Position *position, Color them)
{
    Bitboard theirs = position->by_color[them];
    Bitboard occupied = occupied_squares(position);
    Bitboard pawns = theirs & position->by_type[PAWN];
    Bitboard once = advance(them, pawns);
    Bitboard squares = theirs | once | pawn_attacks_of_all(them, pawns) |
                       advance(them, once & ~occupied & position->geometry->double_step_via[them]);

    for (Bitboard set = theirs & diagonal_sliders(position); set;)
        squares |= bishop_attacks(bitboard_pop(&set), occupied);
    for (Bitboard set = theirs & orthogonal_sliders(position); set;)
        squares |= rook_attacks(bitboard_pop(&set), occupied);
    return squares;
}

/* Moves, by how much of the opponent's reply must be worked out again. */
typedef struct Sorting {
    MoveList anew, same_king_safety;
    int same_replies;
} Sorting;

static ALWAYS_INLINE void add_moves(MoveList *list, Square from, Bitboard targets)
{
    int count = list->count;

    while (targets)
        list->moves[count++] = move_of(from, bitboard_pop(&targets), MOVE_NORMAL);
    list->count = count;
}

/* For pieces other than pawns and the king, none of them pinned: whole sets of moves at once. */
static ALWAYS_INLINE void sort_piece_moves(Sorting *sorting, const Position *position, Color us,
                                           PieceType type, Bitboard pieces, const Sensitivity *to)
{
    Bitboard open = position->geometry->area & ~position->by_color[us];

    for (pieces &= position->by_type[type]; pieces;) {
        Square from = bitboard_pop(&pieces);
        Bitboard targets = piece_attacks(type, from, occupied_squares(position)) & open;
        Bitboard calm = bitboard_has(to->king[type], from) ? 0 : targets & ~to->king[type];
        Bitboard inert = bitboard_has(to->mobility, from) ? 0 : calm & ~to->mobility;

        sorting->same_replies += bitboard_count(inert);
        add_moves(&sorting->same_king_safety, from, calm ^ inert);
        add_moves(&sorting->anew, from, targets ^ calm);
    }
}

static ALWAYS_INLINE void sort_moves(Sorting *sorting, const Position *position, Color us,
                                     const Sensitivity *to)
{
    Bitboard plain = position->by_color[us] &
                     ~(position->by_type[PAWN] | position->by_type[KING] | position->pinned);
    Bitboard open = position->geometry->area & ~position->by_color[us];
    Generator generator = generator_for(position, us, ALL_MOVES);
    Bitboard their_pawns = pieces_of(position, opponent_of(us), PAWN);
    Bitboard beside_their_pawns = toward_file_a(their_pawns) | toward_file_h(their_pawns);
    Move others[MAX_MOVES];
    int anew = 0;
    int calm = 0;

    generator.listing = true;
    generator.moves = others;
    generate_king_moves(&generator, open);
    generator.ours ^= plain;
    generate_all_but_king_moves(&generator, open);
    for (int i = 0; i < generator.count; i++) {
        Move move = others[i];
        Bitboard touched = square_bit(move_from(move)) | square_bit(move_to(move));
        Bitboard sensitive = to->king[piece_type(piece_at(position, move_from(move)))] |
                             (move_kind(move) == MOVE_DOUBLE_STEP ? beside_their_pawns : 0);
        bool is_anew = (move_kind(move) > MOVE_DOUBLE_STEP) | ((touched & sensitive) != 0);

        sorting->anew.moves[anew] = sorting->same_king_safety.moves[calm] = move;
        anew += is_anew;
        calm += !is_anew & ((touched & to->mobility) != 0);
    }
    sorting->anew.count = anew;
    sorting->same_king_safety.count = calm;
    sorting->same_replies = generator.count - anew - calm;
    sort_piece_moves(sorting, position, us, KNIGHT, plain, to);
    sort_piece_moves(sorting, position, us, BISHOP, plain, to);
    sort_piece_moves(sorting, position, us, ROOK, plain, to);
    sort_piece_moves(sorting, position, us, QUEEN, plain, to);
}

static ALWAYS_INLINE uint64_t count_anew(const Position *position, Color us, const MoveList *list)
{
    uint64_t leaves = 0;

    for (int i = 0; i < list->count; i++) {
        Position child;

        make_move((MoveContext){&child, NULL, BITBOARDS_ONLY}, position, us, list->moves[i]);
        leaves += (uint64_t)count_moves(&child, opponent_of(us));
    }
    return leaves;
}

/* The generator of the moves after a null move serves, with only the occupied squares changed. */
static ALWAYS_INLINE int count_all_but_king_moves(Generator generator, Bitboard from, Bitboard to)
{
    generator.theirs = (generator.theirs | to) & ~from;
    generator.ours &= ~to;
    generator.occupied = generator.ours | generator.theirs;
    generate_all_but_king_moves(&generator, generator.position->geometry->area & ~generator.ours);
    return generator.count;
}

/* For a side that is not in check. It leaves the moves that must be counted anew in `sorting`. */
static ALWAYS_INLINE int count_with_null_move(Sorting *sorting, const Position *position, Color us)
{
    Color them = opponent_of(us);
    Sensitivity sensitivity = {.mobility = mobility_squares(position, them)};
    Position passed;

    memcpy(&passed, position, offsetof(Position, checkers));
    passed.en_passant = NO_SQUARE;
    find_checks_and_pins(&passed, them);
    passed.checkers = 0;
    find_king_sensitivity(&sensitivity, position, us);
    sort_moves(sorting, position, us, &sensitivity);

    Generator replies = generator_for(&passed, them, ALL_MOVES);
    Generator king = replies;
    int leaves = sorting->same_replies * count_all_but_king_moves(replies, 0, 0);

    king.danger = &sensitivity.danger;
    generate_king_moves(&king, position->geometry->area & ~king.ours);
    leaves += king.count * (sorting->same_replies + sorting->same_king_safety.count);
    for (int i = 0; i < sorting->same_king_safety.count; i++) {
        Move move = sorting->same_king_safety.moves[i];

        leaves += count_all_but_king_moves(replies, square_bit(move_from(move)),
                                           square_bit(move_to(move)));
    }
    return leaves;
}

static ALWAYS_INLINE uint64_t two_plies_for(const Position *position, Color us)
{
    Sorting sorting;
    int leaves = 0;

    if (UNLIKELY(position->checkers))
        movegen_all(position, &sorting.anew);
    else
        leaves = count_with_null_move(&sorting, position, us);
    return (uint64_t)leaves + count_anew(position, us, &sorting.anew);
}

static uint64_t two_plies(const Position *position)
{
    return position->side == WHITE ? two_plies_for(position, WHITE)
                                   : two_plies_for(position, BLACK);
}

/* The same code, compiled with the newer bit instructions. */
TARGET_AVX2 static uint64_t two_plies_with_bmi(const Position *position)
{
    return position->side == WHITE ? two_plies_for(position, WHITE)
                                   : two_plies_for(position, BLACK);
}

TwoPlyCounter two_ply_counter(void)
{
    return cpu_has_avx2() ? two_plies_with_bmi : two_plies;
}
