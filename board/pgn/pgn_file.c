#include "board/pgn/pgn_file.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "board/base/clock.h"
#include "board/base/file.h"
#include "board/pgn/pgn_reader.h"
#include "board/pgn/pgn_writer.h"

enum { EXAMINED_BYTES = 1 << 16, LOCK_TRIES = 50, LOCK_PAUSE_MS = 20 };

/* Standard output, a device or a pipe: they are only written to. */
static bool is_stream(const char *path)
{
    struct stat status;

    return strcmp(path, "-") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

/* A broken game still shows what the file is for. */
static bool looks_like_pgn(const char *bytes, size_t size)
{
    PgnReader *reader = pgn_reader_create_from_memory("", bytes, size, NULL);
    bool is_pgn = reader && (pgn_reader_next(reader, NULL) != PGN_BROKEN ||
                             pgn_reader_game(reader)->tag_count > 0 ||
                             pgn_plies(pgn_reader_game(reader)) > 1);

    pgn_reader_destroy(reader);
    return is_pgn;
}

static bool check_contents(FILE *file, const char *path, Error *error)
{
    char bytes[EXAMINED_BYTES];
    size_t size = fread(bytes, 1, sizeof bytes, file);

    if (!looks_like_pgn(bytes, size))
        return error_set(error, "%.300s: this is not a PGN file, so no game is added to it", path);
    return !memchr(bytes, '\0', size) ||
           error_set(error, "%.300s: no game is added to a file in UTF-16, or with NUL bytes",
                     path);
}

bool pgn_file_check(const char *path, Error *error)
{
    NewFile trial;

    if (is_stream(path))
        return true;
    if (!file_exists(path)) {
        if (!new_file_open(&trial, path, error))
            return false;
        new_file_abandon(&trial);
        return true;
    }

    FILE *file = fopen(path, "r+b");

    if (!file)
        return error_from_errno(error, path);

    bool fit = check_contents(file, path, error);

    fclose(file);
    return fit;
}

static bool ends_with(FILE *file, const char *text, size_t size)
{
    if (fseek(file, -(long)size, SEEK_END) != 0)
        return false;
    for (size_t i = 0; i < size; i++) {
        if (getc(file) != (unsigned char)text[i])
            return false;
    }
    return true;
}

/* What puts a blank line before the new game. */
static const char *separator_for(FILE *file)
{
    if (ends_with(file, "\n\n", 2) || (fseek(file, 0, SEEK_END) == 0 && ftell(file) == 0))
        return "";
    return ends_with(file, "\n", 1) ? "\n" : "\n\n";
}

/* Another program holds the lock only while it adds a game. */
static FILE *open_locked(const char *path, Error *error)
{
    FILE *file = file_open_log(path, error);

    for (int tries = 1; !file && tries < LOCK_TRIES; tries++) {
        clock_sleep_ms(LOCK_PAUSE_MS);
        file = file_open_log(path, error);
    }
    return file;
}

static bool add_to_file(const char *path, const TextBuffer *text, const TextBuffer *saved,
                        Error *error)
{
    FILE *file = open_locked(path, error);
    bool added = file && check_contents(file, path, error);

    if (added) {
        bool updates = saved && saved->length > 0 && ends_with(file, saved->text, saved->length);
        TextBuffer tail = {0};

        text_buffer_add(&tail, updates ? "" : separator_for(file));
        text_buffer_add(&tail, text->text);
        added = (!tail.failed &&
                 file_replace_tail(file, updates ? saved->text : "", updates ? saved->length : 0,
                                   tail.text, tail.length)) ||
                error_from_errno(error, path);
        text_buffer_release(&tail);
    }
    if (file)
        fclose(file);
    return added;
}

static bool add_to_stream(const char *path, const TextBuffer *text, Error *error)
{
    NewFile stream;

    if (!new_file_open(&stream, path, error))
        return false;
    fputs(text->text, stream.stream);
    return new_file_commit(&stream, error);
}

bool pgn_file_append(const char *path, const PgnGame *pgn, TextBuffer *saved, Error *error)
{
    TextBuffer text = {0};
    bool added =
        pgn_format(&text, pgn, error) && (is_stream(path) ? add_to_stream(path, &text, error)
                                                          : add_to_file(path, &text, saved, error));

    if (added && saved) {
        text_buffer_release(saved);
        *saved = text;
    } else {
        text_buffer_release(&text);
    }
    return added;
}

bool pgn_file_append_game(const char *path, const Game *game, const PgnTag *tags, TextBuffer *saved,
                          Error *error)
{
    PgnGame pgn = {0};

    pgn_from_game(&pgn, game, tags);

    bool added = pgn_file_append(path, &pgn, saved, error);

    pgn_release(&pgn);
    return added;
}
