#include "engine/play/game_file.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

#include "board/base/clock.h"
#include "board/base/file.h"
#include "board/base/text.h"
#include "board/pgn/pgn_reader.h"
#include "board/pgn/pgn_writer.h"

#define LONGEST_SECONDS 1e7

static const char *const clock_tags[COLORS] = {"WhiteClock", "BlackClock"};

/* In the words of the PGN standard. */
static void set_clock_tags(PgnGame *pgn, const ChessClock *clock)
{
    char text[64];

    pgn_set_tag(pgn, "TimeControl", time_control_tag(clock->control).text);
    for (Color color = WHITE; color < COLORS && pgn->result == RESULT_NONE; color++) {
        int64_t seconds = (chess_clock_remaining_ms(clock, color, clock_now_ms()) + 999) / 1000;

        snprintf(text, sizeof text, "%" PRId64 ":%02d:%02d", seconds / 3600,
                 (int)(seconds / 60 % 60), (int)(seconds % 60));
        pgn_set_tag(pgn, clock_tags[color], text);
    }
}

bool game_file_write(FILE *out, const Match *match, int round, Error *error)
{
    const Game *game = match->game;
    time_t now = time(NULL);
    char date[16] = "";
    char round_text[16] = "-";
    PgnGame pgn = {0};

    strftime(date, sizeof date, "%Y.%m.%d", localtime(&now));
    if (round > 0)
        snprintf(round_text, sizeof round_text, "%d", round);
    pgn_from_game(&pgn, game,
                  (PgnTag[]){{"Event", round > 0 ? "Match" : "Casual game"},
                             {"Date", date},
                             {"Round", round_text},
                             {"White", match->players[WHITE]->name},
                             {"Black", match->players[BLACK]->name},
                             {"Termination", pgn_termination(game_ending(game))},
                             {0}});
    if (game_clock_view(game)->timed)
        set_clock_tags(&pgn, game_clock_view(game));
    if (game_ending(game) != ENDING_NONE)
        pgn_add_comment(&pgn, ending_text(game_ending(game)));

    bool written = pgn_write(out, &pgn, error);

    pgn_release(&pgn);
    return written;
}

bool game_file_save(const Match *match, const char *path, Error *error)
{
    NewFile file;

    if (!new_file_open(&file, path, error))
        return false;
    if (game_file_write(file.stream, match, 0, error))
        return new_file_commit(&file, error);
    new_file_abandon(&file);
    return false;
}

/* Exactly `count` numbers, none negative, with the separator between them. */
static bool read_numbers(double *numbers, int count, const char *text, char separator)
{
    for (int i = 0; text && i < count; i++) {
        char *end = NULL;

        numbers[i] = text_is_digit(*text) ? strtod(text, &end) : -1;
        if (!end || numbers[i] > LONGEST_SECONDS || *end != (i + 1 < count ? separator : '\0'))
            return false;
        text = end + 1;
    }
    return text != NULL;
}

/* Only an adjourned game has both clocks; a TimeControl alone says nothing of the time left. */
static bool read_clock(ChessClock *clock, const PgnGame *pgn)
{
    double control[2];
    double left[3];

    if (!read_numbers(control, LENGTH(control), pgn_tag(pgn, "TimeControl"), '+'))
        return false;
    chess_clock_init(clock, (TimeControl){llround(control[0] * 1000), llround(control[1] * 1000)});
    for (Color color = WHITE; color < COLORS; color++) {
        if (!read_numbers(left, LENGTH(left), pgn_tag(pgn, clock_tags[color]), ':'))
            return false;
        clock->remaining_ms[color] = llround(((left[0] * 60 + left[1]) * 60 + left[2]) * 1000);
    }
    return true;
}

static bool replace_game(Game **game, const PgnGame *pgn, Error *error)
{
    const ChessClock *old_clock = game_clock_view(*game);
    Game *loaded = pgn_to_game(pgn, error);
    ChessClock clock;

    if (!loaded)
        return false;
    if (read_clock(&clock, pgn))
        *game_clock(loaded) = clock;
    else if (old_clock->timed)
        chess_clock_init(game_clock(loaded), old_clock->control);
    game_destroy(*game);
    *game = loaded;
    return true;
}

bool game_file_load(Game **game, const char *path, Error *error)
{
    PgnReader *reader = pgn_reader_create(path, error);
    PgnStatus status = reader ? pgn_reader_next(reader, error) : PGN_BROKEN;
    bool loaded = status == PGN_GAME && replace_game(game, pgn_reader_game(reader), error);

    pgn_reader_destroy(reader);
    return status == PGN_END ? error_set(error, "%s: there is no game in it", path) : loaded;
}
