#include "engine/play/match_openings.h"

#include "board/base/memory.h"
#include "board/base/text_reader.h"
#include "board/movegen.h"
#include "board/notation/epd.h"
#include "search/move_salience.h"

enum { NATURAL_MOVES = 8 };

static bool add_start(MatchOpenings *openings, size_t *capacity, const Position *start,
                      Random *random, Error *error)
{
    if (openings->count == MAX_MATCH_OPENINGS)
        return error_set(error, "there are more than %d openings", MAX_MATCH_OPENINGS);
    if (movegen_count(start) == 0 || position_lacks_mating_material(start))
        return error_set(error, "the game is over in this position");

    Position *starts =
        memory_grow(openings->starts, capacity, (size_t)openings->count + 1, sizeof *starts);

    if (!starts)
        return error_set(error, "out of memory");

    int place = random_below(random, openings->count + 1);

    starts[openings->count] = *start;
    starts[openings->count++] = starts[place];
    starts[place] = *start;
    openings->starts = starts;
    return true;
}

bool match_openings_read(MatchOpenings *openings, const char *path, const GameSetup *setup,
                         Error *error)
{
    TextReader *reader = text_reader_create(path, error);
    ReadStatus status = reader ? READ_OK : READ_FAILED;
    Random random = {(uint64_t)setup->seed};
    size_t capacity = 0;
    char *line = NULL;
    Epd epd;

    while (status == READ_OK &&
           (status = text_reader_next_entry(reader, &line, error)) == READ_OK) {
        if (!epd_parse(&epd, line, setup->variant, error) ||
            !add_start(openings, &capacity, &epd.position, &random, error)) {
            text_reader_blame(reader, error);
            status = READ_FAILED;
        }
    }
    text_reader_destroy(reader);
    return status == READ_END &&
           (openings->count > 0 || error_set(error, "%s: there is no position in it", path));
}

void match_openings_release(MatchOpenings *openings)
{
    free(openings->starts);
    *openings = (MatchOpenings){0};
}

bool match_openings_play(const MatchOpenings *openings, const GameSetup *setup, int number,
                         Game *game, Error *error)
{
    Random random = random_stream(~(uint64_t)setup->seed, (uint64_t)number);
    const Position *start = openings->count ? &openings->starts[number % openings->count] : NULL;

    game_setup_restart(setup, game, start, &random);
    for (int ply = 0; ply < openings->random_plies && game_result(game) == RESULT_NONE; ply++) {
        MoveList list;

        movegen_all(game_position(game), &list);
        move_salience_keep_most(&list, game_position(game), NATURAL_MOVES, &random);
        if (!game_play(game, list.moves[random_below(&random, list.count)], error))
            return false;
    }

    /* An opening that happens to end the game would be nobody's result. */
    while (game_result(game) != RESULT_NONE && game_undo(game))
        continue;
    return true;
}
