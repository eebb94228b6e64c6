#include "engine/play/game_file.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

#include "board/base/clock.h"
#include "board/base/text.h"
#include "board/pgn/pgn_file.h"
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

static void add_new_tags(PgnGame *pgn, const Match *match, int round)
{
    time_t now = time(NULL);
    char date[16] = "";
    char round_text[16] = "-";

    strftime(date, sizeof date, "%Y.%m.%d", localtime(&now));
    if (round > 0)
        snprintf(round_text, sizeof round_text, "%d", round);
    pgn_set_tag(pgn, "Event", round > 0 ? "Match" : "Casual game");
    pgn_set_tag(pgn, "Date", date);
    pgn_set_tag(pgn, "Round", round_text);
    for (Color color = WHITE; color < COLORS; color++)
        pgn_set_tag(pgn, color_name(color), match->players[color]->name);
}

static int plies_in_common(const Game *game, const PgnGame *pgn)
{
    int ply = 0;

    for (int cursor = 0; ply < int_min(game_plies(game), pgn_plies(pgn)); ply++) {
        if (pgn_next_main_move(pgn, &cursor) != game_move_at(game, ply))
            break;
    }
    return ply;
}

/* Adds the loaded game's items, as a variation from where the game that was played leaves it. */
static void merge_loaded(PgnGame *pgn, const Game *game, const PgnGame *loaded)
{
    int common = plies_in_common(game, loaded);
    int branch = common == pgn_plies(loaded) ? -1 : int_min(common, game_plies(game) - 1);

    for (int i = 0, ply = 0; i < loaded->item_count; i++) {
        const PgnItem *item = &loaded->items[i];

        if (pgn_item_is_main_move(item) && game_plies(game) == 0)
            return;
        if (pgn_item_is_main_move(item) && ply++ == branch) {
            pgn_add_move(pgn, game_move_at(game, branch));
            pgn_open_variation(pgn);
        }
        pgn_add_item(pgn, loaded, item);
    }
    if (branch >= 0)
        pgn_close_variation(pgn);
}

void game_file_fill(PgnGame *pgn, const Match *match, int round, const PgnGame *loaded)
{
    const Game *game = match->game;

    if (loaded) {
        pgn_copy_header(pgn, loaded);
        merge_loaded(pgn, game, loaded);
        if (game_plies(game) == pgn_plies(loaded) && loaded->result != RESULT_NONE &&
            plies_in_common(game, loaded) == game_plies(game) &&
            (game_result(game) == RESULT_NONE || game_result(game) == loaded->result))
            return;
        pgn_remove_tag(pgn, "PlyCount");
        pgn_remove_tag(pgn, clock_tags[WHITE]);
        pgn_remove_tag(pgn, clock_tags[BLACK]);
    } else {
        pgn_clear(pgn);
        pgn_set_start(pgn, game_position_at(game, 0), game_variant(game));
        add_new_tags(pgn, match, round);
    }
    for (int ply = pgn_plies(pgn); ply < game_plies(game); ply++)
        pgn_add_move(pgn, game_move_at(game, ply));
    pgn->result = game_result(game);
    pgn_set_tag(pgn, "Termination", pgn_termination(game_ending(game)));
    if (game_clock_view(game)->timed)
        set_clock_tags(pgn, game_clock_view(game));
    if (game_ending(game) != ENDING_NONE)
        pgn_add_comment(pgn, ending_text(game_ending(game)));
}

/* ---- Saving */

void save_file_reset(SaveFile *file, const Game *present)
{
    game_destroy(file->game);
    file->game = present ? game_copy(present) : NULL;
    text_buffer_release(&file->text);
}

static bool begins_with(const Game *game, const Game *earlier)
{
    for (int ply = 0; ply <= game_plies(earlier); ply++) {
        if (ply > game_plies(game) ||
            game_position_at(game, ply)->key != game_position_at(earlier, ply)->key)
            return false;
    }
    return true;
}

bool game_file_save(SaveFile *file, const Match *match, const PgnGame *loaded, Error *error)
{
    const Game *game = match->game;
    const Game *old = file->game;
    bool follows = old && begins_with(game, old);
    bool is_finished = old && game_result(old) != RESULT_NONE;
    PgnGame pgn = {0};

    if (follows && game_plies(game) == game_plies(old) && game_ending(game) == game_ending(old) &&
        (is_finished || file->text.length == 0) &&
        (strcmp(file->path, "-") == 0 || file_exists(file->path)))
        return true;
    if (!follows || is_finished)
        text_buffer_release(&file->text);
    game_file_fill(&pgn, match, 0, loaded);

    bool saved = pgn_file_append(file->path, &pgn, &file->text, error);

    pgn_release(&pgn);
    if (saved) {
        game_destroy(file->game);
        file->game = game_copy(game);
    }
    return saved;
}

/* ---- Loading */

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

static void copy_game(PgnGame *copy, const PgnGame *pgn)
{
    pgn_copy_header(copy, pgn);
    for (int i = 0; i < pgn->item_count; i++)
        pgn_add_item(copy, pgn, &pgn->items[i]);
}

static bool is_adjourned(const PgnGame *pgn)
{
    const char *termination = pgn_tag(pgn, "Termination");

    return termination && strcmp(termination, pgn_termination(ENDING_NONE)) == 0;
}

/* Reads the whole file. A broken game matters only if it is the one wanted. */
static bool choose_game(PgnGame *chosen, PgnReader *reader, LoadRequest *request, Error *error)
{
    int wanted = int_max(request->number, 1);
    PgnGame adjourned = {0};
    int adjourned_number = 0;
    bool found = false;
    Error fault;

    request->games = 0;
    for (PgnStatus status; (status = pgn_reader_next(reader, &fault)) != PGN_END;) {
        if (++request->games == wanted && (found = status == PGN_GAME))
            copy_game(chosen, pgn_reader_game(reader));
        else if (request->games == wanted)
            error_set(error, "%s", fault.message);
        if (!request->number && status == PGN_GAME && is_adjourned(pgn_reader_game(reader))) {
            copy_game(&adjourned, pgn_reader_game(reader));
            adjourned_number = request->games;
        }
    }
    request->chosen =
        adjourned_number > 0 && adjourned_number == request->games ? adjourned_number : wanted;
    if (request->chosen == adjourned_number)
        copy_game(chosen, &adjourned);
    pgn_release(&adjourned);
    if (request->games == 0)
        return error_set(error, "%s: there is no game in it", file_name(request->path));
    if (request->games < wanted)
        return error_set(error, "%s: its last game is number %d", file_name(request->path),
                         request->games);
    return (found || request->chosen == adjourned_number) &&
           (!chosen->failure || error_set(error, "%s", chosen->failure));
}

bool game_file_load(Game **game, PgnGame *loaded, LoadRequest *request, Error *error)
{
    PgnReader *reader = pgn_reader_create_with(request->path, request->options, error);
    PgnGame chosen = {0};
    bool done = reader && choose_game(&chosen, reader, request, error) &&
                replace_game(game, &chosen, error);

    pgn_reader_destroy(reader);
    pgn_release(done ? loaded : &chosen);
    if (done)
        *loaded = chosen;
    return done;
}
