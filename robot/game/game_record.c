#include "robot/game/game_record.h"

#include <string.h>
#include <sys/stat.h>

#include "board/base/clock.h"
#include "board/pgn/pgn_reader.h"
#include "board/pgn/pgn_writer.h"
#include "engine/play/game_file.h"

#define SIMULATED_TAG "Simulated"

enum { MAX_NUMBERED_NAMES = 10000, NUMBER_SIZE = 8 };

static bool copy_bare_game(PgnGame *out, const PgnGame *source)
{
    pgn_set_start(out, &source->start, source->variant);
    out->result = source->result;
    for (int i = 0; i < source->tag_count; i++)
        pgn_set_tag(out, pgn_tag_at(source, i).name, pgn_tag_at(source, i).value);
    for (int i = 0; i < source->item_count; i++) {
        if (!pgn_item_is_main_move(&source->items[i]) || !source->items[i].move)
            return false;
        pgn_add_move(out, source->items[i].move);
    }
    return true;
}

static bool read_only_game(GameRecord *record, PgnReader *reader, Error *error)
{
    PgnStatus status = pgn_reader_next(reader, error);

    if (status == PGN_BROKEN)
        return false;
    if (status == PGN_END || !copy_bare_game(&record->pgn, pgn_reader_game(reader)) ||
        pgn_reader_next(reader, error) != PGN_END)
        return error_set(
            error,
            "%s holds something other than one game without notes, which saving would lose; "
            "name another file with --pgn",
            record->path);
    return !record->pgn.failure || error_set(error, "%s: %s", record->path, record->pgn.failure);
}

static bool load(GameRecord *record, Error *error)
{
    struct stat status;

    pgn_clear(&record->pgn);
    record->resumed = stat(record->path, &status) == 0 && status.st_size > 0;
    if (!record->resumed)
        return true;

    PgnReader *reader = pgn_reader_create(record->path, error);
    bool read = reader && read_only_game(record, reader, error);

    pgn_reader_destroy(reader);
    return read;
}

static bool has_other_origin(const GameRecord *record, bool is_simulated)
{
    return record->resumed && (pgn_tag(&record->pgn, SIMULATED_TAG) != NULL) != is_simulated;
}

static bool set_path(GameRecord *record, const char *path, Error *error)
{
    return (strcmp(path, "-") != 0 &&
            snprintf(record->path, sizeof record->path, "%s", path) < PATH_SIZE - NUMBER_SIZE) ||
           error_set(error, "--pgn needs the name of a file, to rewrite after every move");
}

static bool note_origin(GameRecord *record, bool is_simulated)
{
    if (is_simulated)
        pgn_set_tag(&record->pgn, SIMULATED_TAG, "yes");
    return true;
}

bool game_record_open_next(GameRecord *record, const char *first_path, bool is_simulated,
                           Error *error)
{
    const char *dot = strrchr(first_path, '.');
    const char *extension = dot && !strchr(dot, '/') ? dot : strchr(first_path, '\0');

    if (!set_path(record, first_path, error))
        return false;
    for (int number = 2; number <= MAX_NUMBERED_NAMES; number++) {
        if (!load(record, error))
            return false;
        if (record->pgn.result == RESULT_NONE && !has_other_origin(record, is_simulated))
            return note_origin(record, is_simulated);
        snprintf(record->path, sizeof record->path, "%.*s-%d%s", (int)(extension - first_path),
                 first_path, number, extension);
    }
    return error_set(error, "there are too many games in this folder; name a file with --pgn");
}

bool game_record_open(GameRecord *record, const char *path, bool is_simulated, Error *error)
{
    if (!set_path(record, path, error) || !load(record, error))
        return false;
    if (record->pgn.result != RESULT_NONE)
        return error_set(error, "the game in %s is over (%s); name another file with --pgn", path,
                         result_text(record->pgn.result));
    if (has_other_origin(record, is_simulated))
        return error_set(error, "the game in %s is %s one; name another file with --pgn", path,
                         is_simulated ? "not a simulated" : "a simulated");
    return note_origin(record, is_simulated);
}

Game *game_record_load_game(const GameRecord *record, Error *error)
{
    Game *game = pgn_to_game(&record->pgn, error);
    PgnGame loaded = {0};

    if (game && !game_file_load(&game, &loaded, &(LoadRequest){.path = record->path}, error)) {
        game_destroy(game);
        game = NULL;
    }
    pgn_release(&loaded);
    return game;
}

/* As game_file_load() reads them. */
static void set_clock_tags(PgnGame *pgn, const ChessClock *clock)
{
    pgn_set_tag(pgn, "TimeControl", time_control_tag(clock->control).text);
    for (Color color = WHITE; color < COLORS; color++) {
        int seconds = (int)((chess_clock_remaining_ms(clock, color, clock_now_ms()) + 999) / 1000);
        char text[32];

        snprintf(text, sizeof text, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
        pgn_set_tag(pgn, color == WHITE ? "WhiteClock" : "BlackClock", text);
    }
}

bool game_record_save(GameRecord *record, const Game *game, Error *error)
{
    PgnTag tags[PGN_MAX_TAGS + 1] = {{0}};
    NewFile file;

    if (game_clock_view(game)->timed)
        set_clock_tags(&record->pgn, game_clock_view(game));
    for (int i = 0; i < record->pgn.tag_count; i++)
        tags[i] = pgn_tag_at(&record->pgn, i);
    if (!new_file_open(&file, record->path, error))
        return false;
    if (pgn_write_game(file.stream, game, tags, error))
        return new_file_commit(&file, error);
    new_file_abandon(&file);
    return false;
}

void game_record_release(GameRecord *record)
{
    pgn_release(&record->pgn);
}
