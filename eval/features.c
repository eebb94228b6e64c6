#include "eval/features.h"

#include "board/base/cpu.h"
#include "eval/bitboard_pair.h"

/* Each group numbers all combinations of a few small counts, whose ranges are its factors. */
enum {
    OFFICER_TYPES = 4, /* Knight to queen. */

    MOBILITY = 0,
    SAFE_MOBILITY = MOBILITY + OFFICER_TYPES * 28,
    KING_TROPISM = SAFE_MOBILITY + OFFICER_TYPES * 16 * 8,
    POST = KING_TROPISM + OFFICER_TYPES * 8 * 6,
    BISHOP_PAWNS = POST + OFFICER_TYPES * RANKS * 8 * 3,
    THREAT = BISHOP_PAWNS + 9 * 9,
    PIN = THREAT + 5 * 3 * (1 << PIECE_TYPES),
    LOOSE_PIECES = PIN + OFFICER_TYPES * PIECE_TYPES * 2,
    SAFE_CHECKS = LOOSE_PIECES + 4 * 9,
    KING_FLIGHTS = SAFE_CHECKS + 16 * 8,
    KING_EXPOSURE = KING_FLIGHTS + 9 * 8,
    CONTROL_ABROAD = KING_EXPOSURE + 28,
    CONTROL_AT_HOME = CONTROL_ABROAD + 33,
    PAWN_MOVES = CONTROL_AT_HOME + 33,
    WEAK_PAWNS = PAWN_MOVES + 9 * 3,
    CONNECTED_PAWNS = WEAK_PAWNS + 5 * 4 * 4,
    BLOCKED_PAWNS = CONNECTED_PAWNS + 7 * 7,
    PAWN_SPAN = BLOCKED_PAWNS + 9 * 5,
    PASSER_PATH = PAWN_SPAN + 9 * 9,
    PASSER_KINGS = PASSER_PATH + RANKS * 4 * 2 * 2,
    KING_TO_PAWNS = PASSER_KINGS + RANKS * 8 * 8,
    MATERIAL = KING_TO_PAWNS + 7 * 4,
    OFFICER_LEADS = MATERIAL + 3 * 3 * 3 * 2 * 2,
    MATERIAL_LEAD = OFFICER_LEADS + 5 * 5 * 5 * 5,
    GROUPS_END = MATERIAL_LEAD + 15 * 9 * 9
};

_Static_assert((int)GROUPS_END == POSITIONAL_FEATURES, "POSITIONAL_FEATURES counts all groups");

#define OUR_HALF (ALL_SQUARES >> SQUARES / 2)

/* A knight, bishop, rook or queen. */
typedef struct Officer {
    Bitboard reach;
    Square square;
    int kind;
} Officer;

typedef struct Army {
    BitboardPair all, pieces[PIECE_TYPES];
    BitboardPair attacks[PIECE_TYPES], attacked, attacked_twice;
} Army;

/* The board as each side sees it, and what has been listed so far. */
typedef struct View {
    const Position *position;
    Army ours, theirs;
    BitboardPair occupied;
    Square our_king[COLORS], their_king[COLORS];
    Officer *officers[COLORS], *officers_end[COLORS];
    uint16_t *end[COLORS];
} View;

static ALWAYS_INLINE PieceType type_at(const View *view, Color color, Square square)
{
    return piece_type(piece_at(view->position, square ^ 56 * color));
}

static ALWAYS_INLINE void add(View *view, Color color, int feature)
{
    *view->end[color]++ = (uint16_t)feature;
}

static ALWAYS_INLINE void add_both(View *view, int group, NumberPair numbers)
{
    add(view, WHITE, group + (int)numbers[WHITE]);
    add(view, BLACK, group + (int)numbers[BLACK]);
}

/* Appends the number of squares, up to range - 1, as a digit. */
static ALWAYS_INLINE int with_count(int number, Bitboard set, int range)
{
    return number * range + int_min(bitboard_count(set), range - 1);
}

static ALWAYS_INLINE NumberPair with_counts(NumberPair numbers, BitboardPair sets, int range)
{
    return numbers * (uint64_t)range + pair_count(sets, range - 1);
}

/* ---- The view */

static ALWAYS_INLINE Bitboard find_officers(View *view, Color color, PieceType type,
                                            Bitboard *twice)
{
    Bitboard attacked = 0;

    for (Bitboard set = view->ours.pieces[type][color]; set;) {
        Square square = bitboard_pop(&set);
        Bitboard reach = piece_attacks(type, square, view->occupied[color]);

        *view->officers_end[color]++ = (Officer){reach, square, type - KNIGHT};
        *twice |= attacked & reach;
        attacked |= reach;
    }
    return attacked;
}

static ALWAYS_INLINE void find_attacks(View *view)
{
    Army *ours = &view->ours;
    BitboardPair pushed = ours->pieces[PAWN] << FILES;
    Bitboard twice[COLORS] = {0};

    ours->attacks[PAWN] = pair_beside(pushed);
    ours->attacks[KING] =
        (BitboardPair){king_attacks(view->our_king[WHITE]), king_attacks(view->our_king[BLACK])};
    UNROLL
    for (PieceType type = KNIGHT; type <= QUEEN; type++)
        ours->attacks[type] = (BitboardPair){find_officers(view, WHITE, type, &twice[WHITE]),
                                             find_officers(view, BLACK, type, &twice[BLACK])};

    ours->attacked = ours->attacks[PAWN];
    ours->attacked_twice = (BitboardPair){twice[WHITE], twice[BLACK]} |
                           (pair_toward_file_a(pushed) & pair_toward_file_h(pushed));
    UNROLL
    for (PieceType type = KNIGHT; type <= KING; type++) {
        ours->attacked_twice |= ours->attacked & ours->attacks[type];
        ours->attacked |= ours->attacks[type];
    }
}

static ALWAYS_INLINE void look_at(View *view, const Position *position)
{
    Army *ours = &view->ours, *theirs = &view->theirs;

    view->position = position;
    view->our_king[WHITE] = king_square(position, WHITE);
    view->their_king[WHITE] = king_square(position, BLACK);
    view->our_king[BLACK] = view->their_king[WHITE] ^ 56;
    view->their_king[BLACK] = view->our_king[WHITE] ^ 56;
    ours->all = pair_of(position->by_color[WHITE], position->by_color[BLACK]);
    theirs->all = pair_swap(ours->all);
    view->occupied = ours->all | theirs->all;
    UNROLL
    for (PieceType type = PAWN; type <= KING; type++) {
        BitboardPair both = pair_of(position->by_type[type], position->by_type[type]);

        ours->pieces[type] = both & ours->all;
        theirs->pieces[type] = both & theirs->all;
    }

    find_attacks(view);
    UNROLL
    for (PieceType type = PAWN; type <= KING; type++)
        theirs->attacks[type] = pair_swap(ours->attacks[type]);
    theirs->attacked = pair_swap(ours->attacked);
    theirs->attacked_twice = pair_swap(ours->attacked_twice);
}

/* What a knight, bishop or rook would attack from the given square of each board. */
static ALWAYS_INLINE BitboardPair reach_from(const View *view, PieceType type,
                                             const Square squares[COLORS])
{
    return (BitboardPair){piece_attacks(type, squares[WHITE], view->occupied[WHITE]),
                          piece_attacks(type, squares[BLACK], view->occupied[BLACK])};
}

/* ---- Features that each side has once */

/* The pieces, and whether the bishops are of opposite colours. */
static ALWAYS_INLINE void add_material(View *view)
{
    BitboardPair ours = view->ours.pieces[BISHOP], theirs = view->theirs.pieces[BISHOP];
    NumberPair share_a_shade = (pair_any(ours & DARK_SQUARES) & pair_any(theirs & DARK_SQUARES)) |
                               (pair_any(ours & ~DARK_SQUARES) & pair_any(theirs & ~DARK_SQUARES));
    NumberPair number = pair_any(ours) & pair_any(theirs) & ~share_a_shade;

    UNROLL
    for (PieceType type = KNIGHT; type <= ROOK; type++)
        number = with_counts(number, view->ours.pieces[type], 3);
    add_both(view, MATERIAL, 2 * number + pair_any(view->ours.pieces[QUEEN]));
}

/* How many more of each type a side has: what the squares' inputs show only as sums. */
static ALWAYS_INLINE void add_imbalance(View *view)
{
    const BitboardPair *pieces = view->ours.pieces;
    int pawns[COLORS] = {bitboard_count(pieces[PAWN][WHITE]), bitboard_count(pieces[PAWN][BLACK])};
    int leads = 0, worth = 0;

    UNROLL
    for (PieceType type = KNIGHT; type <= QUEEN; type++) {
        int lead = bitboard_count(pieces[type][WHITE]) - bitboard_count(pieces[type][BLACK]);

        leads = 5 * leads + int_clamp(lead, -2, 2);
        worth += lead * piece_worth_in_pawns(type);
    }

    /* These are White's leads, as signed digits: Black's lie opposite the middle of each group. */
    int total = 9 * int_clamp(worth, -7, 7) + int_clamp(pawns[WHITE] - pawns[BLACK], -4, 4);

    UNROLL
    for (Color color = WHITE; color < COLORS; color++) {
        int sign = color == WHITE ? 1 : -1;

        add(view, color, OFFICER_LEADS + 5 * 5 * 5 * 5 / 2 + sign * leads);
        add(view, color,
            MATERIAL_LEAD + (15 * 9 / 2 + sign * total) * 9 + int_min(pawns[color], 8));
    }
}

static ALWAYS_INLINE void add_pawn_structure(View *view)
{
    BitboardPair pawns = view->ours.pieces[PAWN], their_pawns = view->theirs.pieces[PAWN];
    BitboardPair ahead = pair_fill_up(pawns);
    BitboardPair files = ahead | pair_fill_down(pawns);
    BitboardPair isolated = pawns & ~pair_beside(files);
    BitboardPair doubled = pawns & ahead << FILES;
    BitboardPair backward = pawns & ~pair_beside(ahead) & ~pair_swap(ahead);
    BitboardPair supported = pawns & view->ours.attacks[PAWN];
    BitboardPair blocked = pawns & their_pawns >> FILES;
    BitboardPair row = files & rank_bits(0);
    BitboardPair to_last = row | row >> 1;

    to_last |= to_last >> 2;
    to_last |= to_last >> 4;
    add_both(view, WEAK_PAWNS,
             with_counts(with_counts(pair_count(isolated, 4), doubled, 4), backward, 4));
    add_both(view, CONNECTED_PAWNS,
             with_counts(pair_count(supported, 6), pawns & pair_beside(pawns), 7));
    add_both(view, BLOCKED_PAWNS,
             with_counts(pair_count(blocked, 8), pawns & ~view->ours.attacked, 5));
    add_both(view, PAWN_SPAN, with_counts(pair_count(to_last & (row | -row), FILES), pawns, 9));
}

/* How far our king is from the nearest pawn that no pawn defends, and how many pieces hinder it. */
static ALWAYS_INLINE void add_king_to_pawns(View *view)
{
    const Army *theirs = &view->theirs;
    BitboardPair targets = theirs->pieces[PAWN] & ~theirs->attacks[PAWN];
    BitboardPair officers = theirs->all & ~theirs->pieces[PAWN] & ~theirs->pieces[KING];
    BitboardPair reach = view->ours.attacks[KING] | view->ours.pieces[KING];
    NumberPair distance = 6 - pair_any(reach & targets);

    UNROLL
    for (int step = 2; step <= 6; step++) {
        reach |= pair_beside(reach);
        reach |= reach << FILES | reach >> FILES;
        distance -= pair_any(reach & targets);
    }
    add_both(view, KING_TO_PAWNS, with_counts(distance, officers, 4));
}

static ALWAYS_INLINE void add_control(View *view)
{
    const Army *ours = &view->ours, *theirs = &view->theirs;
    BitboardPair controlled =
        (ours->attacked & ~theirs->attacked) |
        (((ours->attacked_twice & ~theirs->attacked_twice) | ours->attacks[PAWN]) &
         ~theirs->attacks[PAWN]);
    BitboardPair playable = ours->attacked | ~theirs->attacked;
    BitboardPair steps = ours->pieces[PAWN] << FILES & ~view->occupied;
    BitboardPair jumps = (steps & rank_bits(2)) << FILES & ~view->occupied;
    BitboardPair pushes = (steps | jumps) & playable & ~theirs->attacks[PAWN];
    BitboardPair harassed = pair_beside(pushes << FILES) & theirs->all & ~theirs->pieces[PAWN];

    add_both(view, CONTROL_ABROAD, pair_count(controlled & ~OUR_HALF, 32));
    add_both(view, CONTROL_AT_HOME, pair_count(controlled & OUR_HALF, 32));
    add_both(view, PAWN_MOVES, with_counts(pair_count(steps & playable, 8), harassed, 3));
}

static ALWAYS_INLINE void add_king_attack(View *view)
{
    const Army *ours = &view->ours, *theirs = &view->theirs;
    BitboardPair ring = theirs->attacks[KING];
    BitboardPair weak = ours->attacked & ~theirs->attacked_twice &
                        (~theirs->attacked | ring | theirs->attacks[QUEEN]);
    BitboardPair safe = ~ours->all & (~theirs->attacked | (weak & ours->attacked_twice));
    BitboardPair diagonal = reach_from(view, BISHOP, view->their_king);
    BitboardPair straight = reach_from(view, ROOK, view->their_king);
    NumberPair checks =
        pair_any(reach_from(view, KNIGHT, view->their_king) & ours->attacks[KNIGHT] & safe) +
        2 * pair_any(diagonal & ours->attacks[BISHOP] & safe) +
        4 * pair_any(straight & ours->attacks[ROOK] & safe) +
        8 * pair_any((diagonal | straight) & ours->attacks[QUEEN] & safe);
    NumberPair flights = pair_count(ring & ~ours->attacked & ~theirs->all, 8);

    add_both(view, SAFE_CHECKS, with_counts(checks, weak & ring, 8));
    add_both(view, KING_FLIGHTS, with_counts(flights, ours->attacked_twice & ring, 8));
    add_both(view, KING_EXPOSURE, pair_count((diagonal | straight) & ~theirs->all, 27));
}

/* Their undefended pieces, and which of our pieces could safely attack their only queen. */
static ALWAYS_INLINE void add_loose_pieces(View *view)
{
    const Army *ours = &view->ours, *theirs = &view->theirs;
    BitboardPair queens = theirs->pieces[QUEEN];
    NumberPair has_one = pair_any(queens) - pair_any(queens & (queens - 1));
    BitboardPair safe = ~ours->all & ~theirs->attacks[PAWN] &
                        (~theirs->attacked | (ours->attacked_twice & ~theirs->attacked_twice)) &
                        -has_one;
    BitboardPair loose =
        theirs->all & ~theirs->pieces[PAWN] & ~theirs->pieces[KING] & ~theirs->attacked;
    const Square queen[COLORS] = {bitboard_last(queens[WHITE] | 1),
                                  bitboard_last(queens[BLACK] | 1)};
    NumberPair harassers = 1 - has_one;

    UNROLL
    for (PieceType type = ROOK; type >= KNIGHT; type--)
        harassers =
            2 * harassers + pair_any(reach_from(view, type, queen) & ours->attacks[type] & safe);
    add_both(view, LOOSE_PIECES, with_counts(harassers, loose, 4));
}

/* ---- Features of single pieces */

static ALWAYS_INLINE void add_officers(View *view)
{
    const Army *ours = &view->ours, *theirs = &view->theirs;
    BitboardPair mobility_area = ~theirs->attacks[PAWN] & ~ours->pieces[PAWN];
    BitboardPair for_minor =
        ~ours->all & ~theirs->attacks[PAWN] & (~theirs->attacked | ours->attacked_twice);
    BitboardPair for_rook = for_minor & ~theirs->attacks[KNIGHT] & ~theirs->attacks[BISHOP];
    const BitboardPair safe[OFFICER_TYPES] = {for_minor, for_minor, for_rook,
                                              for_rook & ~theirs->attacks[ROOK]};
    BitboardPair abroad =
        ~OUR_HALF & ~theirs->attacks[PAWN] & ~(theirs->pieces[PAWN] & theirs->attacked);
    BitboardPair king_zone = theirs->attacks[KING] | theirs->attacks[KING] >> FILES;
    BitboardPair no_outpost = pair_fill_down(theirs->attacks[PAWN]);
    BitboardPair behind_ours = pair_fill_down(ours->pieces[PAWN]);
    BitboardPair before_theirs = pair_fill_down(theirs->pieces[PAWN]);

    UNROLL
    for (Color color = WHITE; color < COLORS; color++) {
        for (const Officer *officer = view->officers[color]; officer < view->officers_end[color];
             officer++) {
            Bitboard reach = officer->reach;
            Square square = officer->square;
            int kind = officer->kind;
            int distance = square_distance(square, view->their_king[color]);
            int file = bitboard_has(no_outpost[color], square) +
                       2 * bitboard_has(behind_ours[color], square) +
                       4 * bitboard_has(before_theirs[color], square);
            int support = bitboard_has(ours->attacked[color], square) +
                          bitboard_has(ours->attacks[PAWN][color], square);
            int safe_moves = with_count(kind, reach & safe[kind][color], 16);

            add(view, color, MOBILITY + kind * 28 + bitboard_count(reach & mobility_area[color]));
            add(view, color, SAFE_MOBILITY + with_count(safe_moves, reach & abroad[color], 8));
            add(view, color,
                KING_TROPISM + with_count(kind * 8 + distance, reach & king_zone[color], 6));
            add(view, color,
                POST + ((kind * RANKS + square_rank(square)) * 8 + file) * 3 + support);
        }
    }
}

/* The pawns of both sides on the shade of square that each bishop moves on. */
static ALWAYS_INLINE void add_bishop_pawns(View *view, Color color)
{
    for (Bitboard set = view->ours.pieces[BISHOP][color]; set;) {
        Bitboard shade =
            bitboard_has(DARK_SQUARES, bitboard_pop(&set)) ? DARK_SQUARES : ~DARK_SQUARES;
        int own = with_count(0, view->ours.pieces[PAWN][color] & shade, 9);

        add(view, color,
            BISHOP_PAWNS + with_count(own, view->theirs.pieces[PAWN][color] & shade, 9));
    }
}

/* Each piece that we attack: by which types, and whether it is loose, outnumbered or held. */
static ALWAYS_INLINE void add_threats(View *view, Color color)
{
    const Army *ours = &view->ours, *theirs = &view->theirs;
    BitboardPair targets = theirs->all & ~theirs->pieces[KING] & ours->attacked;
    BitboardPair held =
        theirs->attacked_twice | theirs->attacks[PAWN] | (theirs->attacked & ~ours->attacked_twice);

    for (Bitboard set = targets[color]; set;) {
        Square square = bitboard_pop(&set);
        int number = type_at(view, color, square) * 3 +
                     bitboard_has(theirs->attacked[color], square) +
                     bitboard_has(held[color], square);

        UNROLL
        for (PieceType type = PAWN; type <= KING; type++)
            number = 2 * number + bitboard_has(ours->attacks[type][color], square);
        add(view, color, THREAT + number);
    }
}

/* Pins to their king, and discovered checks that are ready. */
static ALWAYS_INLINE void add_pins(View *view, Color color)
{
    const BitboardPair *pieces = view->ours.pieces;
    Square king = view->their_king[color];
    Bitboard snipers = (bishop_pseudo_attacks(king) & (pieces[BISHOP] | pieces[QUEEN])[color]) |
                       (rook_pseudo_attacks(king) & (pieces[ROOK] | pieces[QUEEN])[color]);

    while (snipers) {
        Square square = bitboard_pop(&snipers);
        Bitboard blockers = squares_between(square, king) & view->occupied[color];

        if (bitboard_count(blockers) == 1) {
            int number = (type_at(view, color, square) - KNIGHT) * PIECE_TYPES +
                         type_at(view, color, bitboard_first(blockers));

            add(view, color, PIN + with_count(number, blockers & view->ours.all[color], 2));
        }
    }
}

static ALWAYS_INLINE void add_passed_pawns(View *view, Color color)
{
    const Army *ours = &view->ours, *theirs = &view->theirs;
    BitboardPair in_front = pair_fill_down(theirs->pieces[PAWN]) >> FILES;
    BitboardPair passed = ours->pieces[PAWN] & ~in_front & ~pair_beside(in_front);
    BitboardPair connected = ours->attacks[PAWN] | pair_beside(ours->pieces[PAWN]);

    /* Each of these lies within the one before, so their sum says how free the path is. */
    BitboardPair unblocked = ~view->occupied >> FILES;
    BitboardPair can_step = unblocked & (ours->attacked | ~theirs->attacked) >> FILES;
    BitboardPair can_run = can_step & ~pair_fill_down((theirs->attacked | theirs->all) >> FILES);

    for (Bitboard set = passed[color]; set;) {
        Square square = bitboard_pop(&set);
        Square stop = square + FILES;
        int rank = square_rank(square);
        int path = bitboard_has(unblocked[color], square) + bitboard_has(can_step[color], square) +
                   bitboard_has(can_run[color], square);

        add(view, color,
            PASSER_PATH +
                ((rank * 4 + path) * 2 + bitboard_has(ours->attacked[color], square)) * 2 +
                bitboard_has(connected[color], square));
        add(view, color,
            PASSER_KINGS + (rank * 8 + square_distance(view->our_king[color], stop)) * 8 +
                square_distance(view->their_king[color], stop));
    }
}

static ALWAYS_INLINE void list_features(const Position *position, FeatureList out[COLORS])
{
    Officer officers[COLORS * MAX_SIDE_PIECES];
    View view;

    UNROLL
    for (Color color = WHITE; color < COLORS; color++) {
        view.officers[color] = view.officers_end[color] = &officers[color * MAX_SIDE_PIECES];
        view.end[color] = out[color].items;
    }
    look_at(&view, position);
    add_material(&view);
    add_imbalance(&view);
    add_pawn_structure(&view);
    add_king_to_pawns(&view);
    add_control(&view);
    add_king_attack(&view);
    add_loose_pieces(&view);
    add_officers(&view);
    UNROLL
    for (Color color = WHITE; color < COLORS; color++) {
        add_bishop_pawns(&view, color);
        add_threats(&view, color);
        add_pins(&view, color);
        add_passed_pawns(&view, color);
        out[color].count = int_min((int)(view.end[color] - out[color].items), MAX_SIDE_FEATURES);
    }
}

TARGET_AVX2 static void list_with_avx2(const Position *position, FeatureList out[COLORS])
{
    list_features(position, out);
}

static NEVER_INLINE void list_plainly(const Position *position, FeatureList out[COLORS])
{
    list_features(position, out);
}

void features_of(const Position *position, FeatureList out[COLORS])
{
    if (cpu_has_avx2())
        list_with_avx2(position, out);
    else
        list_plainly(position, out);
}
