#include "robot/vision/pending_moves.h"

static MoveReading read_after_line(const Evidence *evidence, const Position *start,
                                   const MoveLine *line)
{
    Position position = *start;

    for (int i = 0; i < line->count; i++)
        position_play(&position, line->moves[i]);
    return reading_of(evidence, &position);
}

static Move best_guess(const MoveReading *reading)
{
    return reading->count > 0 ? reading->candidates[0] : reading->unfinished;
}

static bool explains_more(const MoveReading *reading, const MoveReading *other)
{
    return reading->verdict == VERDICT_MOVE ||
           (best_guess(reading) && bitboard_count(reading->strays) < bitboard_count(other->strays));
}

MoveReading pending_moves_read(PendingMoves *pending, const Evidence *evidence,
                               const Position *position, MoveLine *earlier)
{
    MoveReading reading = reading_of(evidence, position);
    Move plies[2];

    *earlier = (MoveLine){0};
    if (reading.verdict != VERDICT_MOVE && pending->guesses.count > 0) {
        MoveReading onward = read_after_line(evidence, position, &pending->guesses);

        if (explains_more(&onward, &reading)) {
            reading = onward;
            *earlier = pending->guesses;
        }
    }
    if (reading.verdict != VERDICT_MOVE && pending->gap && reading_of_two_plies(plies, evidence) &&
        !move_is_promotion(plies[1])) {
        reading = (MoveReading){.verdict = VERDICT_MOVE, .count = 1, .candidates = {plies[1]}};
        *earlier = (MoveLine){1, {plies[0]}};
    }
    if (reading.verdict == VERDICT_MOVE || reading.reason == REASON_UNCHANGED) {
        *pending = (PendingMoves){0};
        return reading;
    }
    if (best_guess(&reading) && earlier->count < MAX_PENDING_MOVES &&
        earlier->count >= pending->guesses.count - 1) {
        pending->guesses = *earlier;
        pending->guesses.moves[pending->guesses.count++] = best_guess(&reading);
    }
    pending->gap |= reading.verdict == VERDICT_UNSURE || reading.reason == REASON_OBSTRUCTED;
    earlier->count = 0;
    return reading;
}
