#include "robot/vision/move_reading.h"

#include <stdio.h>
#include <string.h>

#include "board/movegen.h"
#include "board/notation/coordinates.h"

/* Bounds on HypothesisScore.weakest: every square of a move must show some change of the right
 * kind. */
static const float PLAUSIBLE = 0.14f;
static const float CONVINCING = 0.25f;

/* The lead in HypothesisScore.score that the best move needs over every other. */
static const float SAFE_MARGIN = 0.2f;

/* More changed squares than any one misplaced piece accounts for. */
enum { OBSTRUCTION_SQUARES = 5 };

/* So many smudged squares mean that the light has changed in a way that could not be undone. */
enum { RELIT_SQUARES = 14 };

typedef struct ScoredMove {
    Move plies[2];
    HypothesisScore match;
} ScoredMove;

/* The best few, best first. */
typedef struct Ranking {
    int count;
    ScoredMove candidates[MAX_CANDIDATES];
} Ranking;

static void rank_move(Ranking *ranking, ScoredMove candidate)
{
    int at = ranking->count;

    for (; at > 0 && ranking->candidates[at - 1].match.score < candidate.match.score; at--) {
        if (at < MAX_CANDIDATES)
            ranking->candidates[at] = ranking->candidates[at - 1];
    }
    if (at < MAX_CANDIDATES)
        ranking->candidates[at] = candidate;
    ranking->count = int_min(ranking->count + 1, MAX_CANDIDATES);
}

/* Squares with no change at all cannot have been left, which rules out most moves cheaply. */
static Bitboard changed_squares(const Evidence *evidence, float least)
{
    Bitboard stirred = 0;

    for (Bitboard rest = evidence->before->geometry->area; rest;) {
        Square square = bitboard_pop(&rest);

        if (pixel_map_mean(&evidence->change->amount.any, square) > least)
            stirred |= square_bit(square);
    }
    return stirred;
}

/* Pieces are not told apart, so a promotion to a queen stands for all four. */
static void list_moves_from(MoveList *list, const Position *position, Bitboard origins)
{
    int kept = 0;

    movegen_all(position, list);
    for (int i = 0; i < list->count; i++) {
        Move move = list->moves[i];

        if ((bitboard_has(origins, move_from(move)) || move_kind(move) == MOVE_CASTLE) &&
            (!move_is_promotion(move) || move_kind(move) == MOVE_TO_QUEEN))
            list->moves[kept++] = move;
    }
    list->count = kept;
}

static Position after_move(const Position *position, Move move)
{
    Position after;

    position_make(&after, position, move);
    return after;
}

static void consider(Ranking *ranking, const Evidence *evidence, const Position *after, Move first,
                     Move second)
{
    ScoredMove candidate = {{first, second}, evidence_score(evidence, after)};

    if (candidate.match.weakest >= PLAUSIBLE)
        rank_move(ranking, candidate);
}

static bool is_clear_winner(const Ranking *ranking)
{
    const ScoredMove *candidates = ranking->candidates;

    if (ranking->count == 0 || candidates[0].match.weakest < CONVINCING ||
        candidates[0].match.score <= 0)
        return false;

    /* Castling's rivals are its own parts, which explain much the same, so margins say little. */
    for (int i = 1; i < ranking->count; i++) {
        if (move_kind(candidates[i].plies[0]) == MOVE_CASTLE &&
            candidates[i].plies[0] != candidates[0].plies[0] &&
            candidates[i].match.weakest >= CONVINCING)
            return false;
    }
    return ranking->count == 1 ||
           candidates[0].match.score - candidates[1].match.score >= SAFE_MARGIN ||
           (move_kind(candidates[0].plies[0]) == MOVE_CASTLE && !candidates[0].plies[1]);
}

/* The castling of which this move would be the rook's or the king's part, or NO_MOVE. */
static Move castling_begun_by(const Position *position, Move move)
{
    for (Bitboard rooks = position->castling_rooks & position->by_color[position->side]; rooks;) {
        Move castling =
            move_of(king_square(position, position->side), bitboard_pop(&rooks), MOVE_CASTLE);
        bool rook_part =
            move == move_of(move_to(castling), castle_rook_target(castling), MOVE_NORMAL);
        bool king_part =
            move == move_of(move_from(castling), castle_king_target(castling), MOVE_NORMAL);

        if ((rook_part || king_part) && move_is_legal(position, castling))
            return castling;
    }
    return NO_MOVE;
}

/* A hand that is still beside a moved piece may not have let go of it. */
static bool hand_is_at_move(const Residuals *residuals, const Position *before,
                            const Position *after)
{
    return with_neighbours(residuals->hand) & squares_changed(before, after) &
           occupied_squares(after);
}

static MoveReading no_move(const Evidence *evidence, const Position *position)
{
    MoveReading reading = {.verdict = VERDICT_NONE, .reason = REASON_UNCHANGED};
    Residuals residuals = evidence_residuals(evidence, position);

    reading.strays = residuals.strays;
    if (bitboard_count(residuals.minor_changes) >= RELIT_SQUARES)
        reading.reason = REASON_RELIT;
    if (reading.strays)
        reading.reason = bitboard_count(reading.strays) >= OBSTRUCTION_SQUARES
                             ? REASON_OBSTRUCTED
                             : REASON_NO_LEGAL_MOVE;
    return reading;
}

static void offer_rivals(MoveReading *reading, const Ranking *ranking)
{
    for (int i = 1; i < ranking->count; i++) {
        if (ranking->candidates[0].match.score - ranking->candidates[i].match.score <
            2 * SAFE_MARGIN)
            reading->candidates[reading->count++] = ranking->candidates[i].plies[0];
    }
}

static void offer_promotions(MoveReading *reading)
{
    Move queening = reading->candidates[0];

    for (PieceType type = ROOK; type >= KNIGHT; type--)
        reading->candidates[reading->count++] =
            move_promoting(move_from(queening), move_to(queening), type);
}

MoveReading reading_of(const Evidence *evidence, const Position *position)
{
    Ranking ranking = {0};
    MoveList moves;

    list_moves_from(&moves, position, changed_squares(evidence, PLAUSIBLE / 7));
    for (int i = 0; i < moves.count; i++) {
        Position after = after_move(position, moves.moves[i]);

        consider(&ranking, evidence, &after, moves.moves[i], NO_MOVE);
    }
    if (ranking.count == 0)
        return no_move(evidence, position);

    Move best = ranking.candidates[0].plies[0];
    Move castling = castling_begun_by(position, best);
    Position after = after_move(position, best);
    Residuals residuals = evidence_residuals(evidence, &after);
    MoveReading reading = {VERDICT_UNSURE, REASON_NONE, 1, {best}, residuals.strays, NO_MOVE};
    bool relit = bitboard_count(residuals.minor_changes) >= RELIT_SQUARES;
    bool faint = ranking.candidates[0].match.weakest < (relit ? 2 * CONVINCING : CONVINCING);

    /* When every piece has changed with the light, some move will match a little by chance. */
    bool by_chance = relit && ranking.candidates[0].match.weakest < CONVINCING &&
                     !evidence_piece_has_gone(evidence, move_from(best));

    if (bitboard_count(reading.strays) >= OBSTRUCTION_SQUARES || (reading.strays && faint) ||
        by_chance)
        return no_move(evidence, position);
    if (hand_is_at_move(&residuals, position, &after))
        return (MoveReading){.verdict = VERDICT_NONE,
                             .reason = REASON_OBSTRUCTED,
                             .strays = residuals.strays ? residuals.strays : residuals.hand,
                             .unfinished = best};
    if (reading.strays || !is_clear_winner(&ranking) || faint) {
        reading.reason = reading.strays ? REASON_STRAY_CHANGES : REASON_THIN_MARGIN;
        offer_rivals(&reading, &ranking);
    } else if (move_is_promotion(best)) {
        reading.reason = REASON_PROMOTION;
        offer_promotions(&reading);
    } else if (castling) {
        reading.reason = REASON_CASTLING;
        reading.candidates[reading.count++] = castling;
    } else {
        reading.verdict = VERDICT_MOVE;
    }
    return reading;
}

bool reading_of_two_plies(Move plies[2], const Evidence *evidence)
{
    enum { MAX_STIRRED = 20 };
    Bitboard stirred = changed_squares(evidence, CONVINCING / 2);
    Ranking ranking = {0};
    MoveList moves, replies;

    if (bitboard_count(stirred) > MAX_STIRRED)
        return false;
    list_moves_from(&moves, evidence->before, stirred);
    for (int i = 0; i < moves.count; i++) {
        Position between = after_move(evidence->before, moves.moves[i]);

        list_moves_from(&replies, &between, stirred);
        for (int j = 0; j < replies.count; j++) {
            Position after = after_move(&between, replies.moves[j]);

            if (!(squares_changed(evidence->before, &after) & ~stirred))
                consider(&ranking, evidence, &after, moves.moves[i], replies.moves[j]);
        }
    }
    if (!is_clear_winner(&ranking))
        return false;

    Position after = after_move(evidence->before, ranking.candidates[0].plies[0]);

    position_play(&after, ranking.candidates[0].plies[1]);

    Residuals residuals = evidence_residuals(evidence, &after);

    if (residuals.strays || hand_is_at_move(&residuals, evidence->before, &after))
        return false;
    memcpy(plies, ranking.candidates[0].plies, sizeof ranking.candidates[0].plies);
    return true;
}

bool reading_confirms(const Evidence *evidence, const Position *after)
{
    return evidence_score(evidence, after).weakest >= PLAUSIBLE &&
           !evidence_residuals(evidence, after).strays;
}

ReadingText reading_format(const MoveReading *reading, bool chess960)
{
    static const char *const openings[] = {"none", "unsure", ""};
    ReadingText line;
    int length = snprintf(line.text, sizeof line.text, "%s", openings[reading->verdict]);

    for (int i = 0; i < reading->count; i++) {
        length +=
            snprintf(line.text + length, sizeof line.text - (size_t)length, "%s%s",
                     length ? " " : "", coordinates_format(reading->candidates[i], chess960).text);
    }
    return line;
}

const char *verdict_reason_text(VerdictReason reason)
{
    static const char *const texts[] = {
        [REASON_NONE] = "the move is clear",
        [REASON_UNCHANGED] = "nothing has moved",
        [REASON_RELIT] = "only the light has changed",
        [REASON_OBSTRUCTED] = "a hand is in the way, or much has moved",
        [REASON_NO_LEGAL_MOVE] = "what changed is no legal move",
        [REASON_STRAY_CHANGES] = "something else has changed too",
        [REASON_THIN_MARGIN] = "the move is hard to make out",
        [REASON_PROMOTION] = "the camera cannot tell which piece the pawn became",
        [REASON_CASTLING] = "this may be half of a castling",
    };

    return texts[reason];
}

SquaresText squares_format(Bitboard squares)
{
    enum { MAX_NAMED = 6 };
    SquaresText list = {""};
    size_t length = 0;

    for (int named = 0; squares; named++) {
        SquareName name = square_name(bitboard_pop(&squares));

        if (named == MAX_NAMED) {
            snprintf(list.text + length, sizeof list.text - length, " and more");
            break;
        }
        length += (size_t)snprintf(list.text + length, sizeof list.text - length, "%s%s",
                                   !named    ? ""
                                   : squares ? ", "
                                             : " and ",
                                   name.text);
    }
    return list;
}
