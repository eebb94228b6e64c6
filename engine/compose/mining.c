#include "engine/compose/mining.h"

#include <string.h>

#include "board/movegen.h"

/* Adds whole characters of `part`, up to `limit` bytes. */
static void append(char *text, size_t size, const char *separator, const char *part, int limit)
{
    size_t length = strlen(text);
    int kept = 0;

    if (!part)
        return;
    for (int end = 0; end <= limit; end += int_max(text_utf8_length(part + end), 1)) {
        kept = end;
        if (!part[end])
            break;
    }
    snprintf(text + length, size - length, "%s%.*s", length ? separator : "", kept, part);
}

/* Such as "Morphy - Isouard, Paris 1858". */
static void name_game(char *text, size_t size, const PgnGame *pgn)
{
    const char *event = pgn_known_tag(pgn, "Event");
    char year[8] = "";

    *text = '\0';
    append(text, size, "", pgn_known_tag(pgn, "White"), 40);
    append(text, size, " - ", pgn_known_tag(pgn, "Black"), 40);
    append(text, size, ", ", event ? event : pgn_known_tag(pgn, "Site"), 60);
    append(year, sizeof year, "", pgn_known_tag(pgn, "Date"), 4);
    if (*year != '?' && !strstr(text, year))
        append(text, size, " ", year, 4);
}

bool mining_offer_game(const GameMiner *miner, const PgnGame *pgn, Error *error)
{
    if (!miner->every_position && !position_is_checkmate(pgn_position(pgn)))
        return true;

    Game *game = pgn_to_game(pgn, error);
    int before_mate = pgn_plies(pgn) - (2 * miner->length - 1);
    int first = miner->every_position ? 0 : int_max(before_mate, 0);
    int last = miner->every_position ? pgn_plies(pgn) : before_mate;
    bool offered = game != NULL;
    char source[PROBLEM_SOURCE_SIZE];

    name_game(source, sizeof source, pgn);
    for (int ply = first; offered && ply <= last && !composer_is_done(miner->composer); ply++) {
        FairyPosition position;

        fairy_from_position(&position, game_position_at(game, ply), miner->piece_set);
        offered = composer_offer(miner->composer, &position, source, error);
    }
    game_destroy(game);
    return offered;
}
