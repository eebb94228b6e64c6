#include "robot/vision/backlog.h"

static Reading read_after_line(const Evidence *evidence, const Position *start,
                               const MoveLine *line)
{
    Position position = *start;

    for (int i = 0; i < line->count; i++)
        position_play(&position, line->moves[i]);
    return reading_of(evidence, &position);
}

static bool explains_more(const Reading *reading, const Reading *other)
{
    return reading->verdict == VERDICT_MOVE ||
           (reading->verdict == VERDICT_UNSURE &&
            bitboard_count(reading->strays) < bitboard_count(other->strays));
}

Reading backlog_read(Backlog *backlog, const Evidence *evidence, const Position *position,
                     MoveLine *earlier)
{
    Reading reading = reading_of(evidence, position);
    Move plies[2];

    *earlier = (MoveLine){0};
    if (reading.verdict != VERDICT_MOVE && backlog->guesses.count > 0) {
        Reading onward = read_after_line(evidence, position, &backlog->guesses);

        if (explains_more(&onward, &reading)) {
            reading = onward;
            *earlier = backlog->guesses;
        }
    }
    if (reading.verdict != VERDICT_MOVE && backlog->gap && reading_of_two_plies(plies, evidence) &&
        !move_is_promotion(plies[1])) {
        reading = (Reading){.verdict = VERDICT_MOVE, .count = 1, .candidates = {plies[1]}};
        *earlier = (MoveLine){1, {plies[0]}};
    }
    if (reading.verdict == VERDICT_MOVE || reading.doubt == DOUBT_UNCHANGED) {
        *backlog = (Backlog){0};
        return reading;
    }
    if (reading.verdict == VERDICT_UNSURE && earlier->count < MAX_BACKLOG &&
        earlier->count >= backlog->guesses.count - 1) {
        backlog->guesses = *earlier;
        backlog->guesses.moves[backlog->guesses.count++] = reading.candidates[0];
    }
    backlog->gap |= reading.verdict == VERDICT_UNSURE || reading.doubt == DOUBT_OBSTRUCTED;
    earlier->count = 0;
    return reading;
}
