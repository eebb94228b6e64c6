#include "robot/game/game_record.h"

#include <string.h>
#include <sys/stat.h>

#include "board/pgn/pgn_reader.h"
#include "board/pgn/pgn_writer.h"

#define SIMULATED_TAG "Simulated"

enum { MAX_DEFAULT_NAMES = 10000 };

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

static bool open_default(GameRecord *record, bool is_simulated, Error *error)
{
    strcpy(record->path, "robot-game.pgn");
    for (int number = 2; number <= MAX_DEFAULT_NAMES; number++) {
        if (!load(record, error))
            return false;
        if (record->pgn.result == RESULT_NONE && !has_other_origin(record, is_simulated))
            return true;
        snprintf(record->path, sizeof record->path, "robot-game-%d.pgn", number);
    }
    return error_set(error, "there are too many games in this folder; name a file with --pgn");
}

static bool open_named(GameRecord *record, const char *path, bool is_simulated, Error *error)
{
    if (strcmp(path, "-") == 0 ||
        snprintf(record->path, sizeof record->path, "%s", path) >= PATH_SIZE)
        return error_set(error, "--pgn needs the name of a file, to rewrite after every move");
    if (!load(record, error))
        return false;
    if (record->pgn.result != RESULT_NONE)
        return error_set(error, "the game in %s is over (%s); name another file with --pgn", path,
                         result_text(record->pgn.result));
    return !has_other_origin(record, is_simulated) ||
           error_set(error, "the game in %s is %s one; name another file with --pgn", path,
                     is_simulated ? "not a simulated" : "a simulated");
}

bool game_record_open(GameRecord *record, const char *path, bool is_simulated, Error *error)
{
    if (!(path ? open_named(record, path, is_simulated, error)
               : open_default(record, is_simulated, error)))
        return false;
    if (is_simulated)
        pgn_set_tag(&record->pgn, SIMULATED_TAG, "yes");
    return true;
}

bool game_record_save(const GameRecord *record, const Game *game, Error *error)
{
    PgnTag tags[PGN_MAX_TAGS + 1] = {{0}};
    NewFile file;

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
