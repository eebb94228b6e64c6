#include "robot/vision/ground_truth.h"

#include <string.h>

#include "board/notation/fen.h"
#include "board/notation/san.h"

static bool read_moves(GroundTruth *truth, Position *position, const char *line, Error *error)
{
    for (Word word = word_next(&line); word.length; word = word_next(&line)) {
        Move move = NO_MOVE;

        if (truth->count == 0 && (word_is_any_case(word, "startpos") || word_is(word, "moves")))
            continue;
        if (truth->count == MAX_TRUTH_FRAMES)
            return error_set(error, "there are more than %d moves", MAX_TRUTH_FRAMES);
        if (!word_is_any_case(word, "none") && !san_parse(&move, position, word, error))
            return false;
        if (move)
            position_play(position, move);
        truth->moves[truth->count++] = move;
    }
    return true;
}

static bool read_start(GroundTruth *truth, const char **line, Variant variant, Error *error)
{
    const char *rest = *line;

    if (word_is_any_case(word_next(&rest), "fen"))
        *line = rest;
    return fen_parse_prefix(&truth->start, line, variant, error);
}

bool ground_truth_read(GroundTruth *out, TextReader *reader, const Position *start, Variant variant,
                       Error *error)
{
    GroundTruth truth = {.start = *start};
    Position position = *start;
    ReadStatus status;
    char *entry;

    while ((status = text_reader_next_entry(reader, &entry, error)) == READ_OK) {
        const char *line = entry;

        if (truth.count == 0 && strchr(line, '/')) {
            if (!read_start(&truth, &line, variant, error))
                return text_reader_blame(reader, error);
            position = truth.start;
        }
        if (!read_moves(&truth, &position, line, error))
            return text_reader_blame(reader, error);
    }
    if (status == READ_FAILED)
        return false;
    if (truth.count == 0)
        return error_set(error, "%s: there is no move in it", text_reader_name(reader));
    *out = truth;
    return true;
}
