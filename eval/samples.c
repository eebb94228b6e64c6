#include "eval/samples.h"

#include <stdlib.h>
#include <string.h>

#include "board/base/bytes.h"
#include "board/base/file.h"
#include "board/base/random.h"
#include "board/movegen.h"
#include "board/notation/fen.h"

#define FORMAT_NAME "TORRES-SAMPLES "

static const char header[] = FORMAT_NAME "2\n";
static const char version_1_header[] = FORMAT_NAME "1\n";
static const uint8_t record_mark[] = {'G', 'A', 'M', '2'};
static const uint8_t version_1_mark[] = {'G', 'A', 'M', 'E'};

enum {
    HEADER_BYTES = sizeof header - 1,
    FIXED_BYTES = sizeof record_mark + 2 + 1 + 1 + 8 + 8,
    SOURCE_BYTES = 4 + 8 + 4, /* Not in version 1. */
    BYTES_PER_PLY = 4,
    EXACT_FLAG = 1 << 15, /* On a move. */
    CHECKSUM_BYTES = 4,
    MAX_RECORD_BYTES =
        FIXED_BYTES + SOURCE_BYTES + 255 + SAMPLE_MAX_PLIES * BYTES_PER_PLY + CHECKSUM_BYTES,
    BUFFER_BYTES = 1 << 15
};

struct SampleReader {
    FILE *file;
    const char *name;
    int64_t damaged_bytes;
    int64_t buffer_offset; /* Where in the file the buffer starts. */
    size_t next, end;
    uint8_t buffer[BUFFER_BYTES];
};

uint64_t sample_fingerprint(const SampleGame *game)
{
    uint32_t moves = bytes_crc32(game->moves, (size_t)game->plies * sizeof(Move));

    return random_stream(game->start.key, moves).state;
}

static size_t encode(uint8_t *record, const SampleGame *game)
{
    FenText fen = fen_format(&game->start);
    size_t fen_length = strlen(fen.text);
    uint8_t *cursor = record + sizeof record_mark;

    memcpy(record, record_mark, sizeof record_mark);
    bytes_put(&cursor, (uint64_t)game->plies, 2);
    bytes_put(&cursor, fen_length, 1);
    bytes_put(&cursor, game->result, 1);
    bytes_put(&cursor, game->seed, 8);
    bytes_put(&cursor, game->number, 8);
    bytes_put(&cursor, game->source.network_id, 4);
    bytes_put(&cursor, (uint64_t)game->source.network_positions, 8);
    bytes_put(&cursor, (uint64_t)game->source.nodes, 4);
    memcpy(cursor, fen.text, fen_length);
    cursor += fen_length;
    for (int ply = 0; ply < game->plies; ply++) {
        bytes_put(&cursor, game->moves[ply] | (game->exact[ply] ? EXACT_FLAG : 0U), 2);
        bytes_put(&cursor, (uint16_t)game->scores[ply], 2);
    }
    bytes_put(&cursor, bytes_crc32(record, (size_t)(cursor - record)), CHECKSUM_BYTES);
    return (size_t)(cursor - record);
}

static bool decode_moves(SampleGame *game, const uint8_t *cursor)
{
    Position position = game->start;

    for (int ply = 0; ply < game->plies; ply++) {
        uint64_t flagged = bytes_take(&cursor, 2);

        game->moves[ply] = (Move)(flagged & (EXACT_FLAG - 1));
        game->exact[ply] = flagged & EXACT_FLAG;
        game->scores[ply] = (int16_t)bytes_take(&cursor, 2);
        if (!move_is_legal(&position, game->moves[ply]))
            return false;
        position_play(&position, game->moves[ply]);
    }
    return true;
}

/* Returns the size of the sound record that starts here, or 0. */
static size_t decode(SampleGame *game, const uint8_t *record, size_t available)
{
    if (available < FIXED_BYTES)
        return 0;

    bool has_source = memcmp(record, record_mark, sizeof record_mark) == 0;

    if (!has_source && memcmp(record, version_1_mark, sizeof version_1_mark) != 0)
        return 0;

    const uint8_t *cursor = record + sizeof record_mark;
    size_t plies = bytes_take(&cursor, 2);
    size_t fen_length = bytes_take(&cursor, 1);
    uint64_t result = bytes_take(&cursor, 1);
    size_t checked =
        FIXED_BYTES + (has_source ? SOURCE_BYTES : 0U) + fen_length + plies * BYTES_PER_PLY;

    if (plies > SAMPLE_MAX_PLIES || (result == RESULT_NONE && !has_source) ||
        result > RESULT_DRAW || checked + CHECKSUM_BYTES > available)
        return 0;

    const uint8_t *checksum = record + checked;
    char fen[256] = "";

    if (bytes_take(&checksum, CHECKSUM_BYTES) != bytes_crc32(record, checked))
        return 0;
    game->plies = (int)plies;
    game->result = (Result)result;
    game->seed = bytes_take(&cursor, 8);
    game->number = bytes_take(&cursor, 8);
    game->source = (SampleSource){0};
    if (has_source) {
        game->source.network_id = (uint32_t)bytes_take(&cursor, 4);
        game->source.network_positions = (int64_t)(bytes_take(&cursor, 8) & INT64_MAX);
        game->source.nodes = (int64_t)bytes_take(&cursor, 4);
    }
    memcpy(fen, cursor, fen_length);
    if (!fen_parse(&game->start, fen, VARIANT_CHESS, NULL) ||
        !decode_moves(game, cursor + fen_length))
        return 0;
    return checked + CHECKSUM_BYTES;
}

/* Returns the bytes in the buffer: a whole record's worth, unless the file ends sooner. */
static size_t fill(SampleReader *reader)
{
    if (reader->end - reader->next < MAX_RECORD_BYTES && !feof(reader->file)) {
        reader->buffer_offset += (int64_t)reader->next;
        reader->end -= reader->next;
        memmove(reader->buffer, reader->buffer + reader->next, reader->end);
        reader->next = 0;
        reader->end +=
            fread(reader->buffer + reader->end, 1, BUFFER_BYTES - reader->end, reader->file);
    }
    return reader->end - reader->next;
}

static bool next_bytes_are(SampleReader *reader, const char *text)
{
    return fill(reader) >= strlen(text) &&
           memcmp(reader->buffer + reader->next, text, strlen(text)) == 0;
}

/* An empty file counts, and so does one that a full disk cut short within its first line. */
static bool starts_with_header(SampleReader *reader)
{
    size_t available = fill(reader);
    size_t size = available < HEADER_BYTES ? available : HEADER_BYTES;

    return memcmp(reader->buffer, header, size) == 0 ||
           memcmp(reader->buffer, version_1_header, size) == 0;
}

static SampleReader *reader_on(FILE *file, const char *name, Error *error)
{
    SampleReader *reader = calloc(1, sizeof *reader);

    if (!reader) {
        error_set(error, "out of memory");
        return NULL;
    }
    reader->file = file;
    reader->name = name;
    if (starts_with_header(reader))
        return reader;

    error_set(error, "%s: %s", name,
              next_bytes_are(reader, FORMAT_NAME)
                  ? "a sample file of a version that this Torres cannot read"
                  : "not a Torres sample file");
    free(reader);
    return NULL;
}

SampleReader *sample_reader_create(const char *path, Error *error)
{
    FILE *file = file_open_input(path, error);
    SampleReader *reader = file ? reader_on(file, file_name(path), error) : NULL;

    if (!reader)
        file_close_input(file);
    return reader;
}

void sample_reader_destroy(SampleReader *reader)
{
    if (reader)
        file_close_input(reader->file);
    free(reader);
}

int64_t sample_reader_offset(const SampleReader *reader)
{
    return reader->buffer_offset + (int64_t)reader->next;
}

bool sample_reader_seek(SampleReader *reader, int64_t offset, Error *error)
{
    if (fseeko(reader->file, (off_t)offset, SEEK_SET) != 0)
        return error_from_errno(error, reader->name);
    reader->buffer_offset = offset;
    reader->next = reader->end = 0;
    return true;
}

ReadStatus sample_reader_next(SampleReader *reader, SampleGame *game, Error *error)
{
    while (fill(reader) > 0 && !ferror(reader->file)) {
        size_t size = decode(game, reader->buffer + reader->next, reader->end - reader->next);

        reader->next += size;
        if (size > 0)
            return READ_OK;
        if (next_bytes_are(reader, header) || next_bytes_are(reader, version_1_header)) {
            reader->next += HEADER_BYTES;
        } else {
            reader->next++;
            reader->damaged_bytes++;
        }
    }
    if (!ferror(reader->file))
        return READ_END;
    error_from_errno(error, reader->name);
    return READ_FAILED;
}

int64_t sample_reader_damaged_bytes(const SampleReader *reader)
{
    return reader->damaged_bytes;
}

static void count_game(SampleLog *log, const SampleGame *game)
{
    log->games++;
    log->plies += game->plies;
    if (game->number >= log->next_number)
        log->next_number = game->number + 1;
}

static bool count_games(SampleLog *log, uint64_t seed, Error *error)
{
    SampleReader *reader = reader_on(log->file, log->path, error);
    SampleGame game;
    ReadStatus status = READ_FAILED;

    while (reader && (status = sample_reader_next(reader, &game, error)) == READ_OK) {
        if (game.seed == seed)
            count_game(log, &game);
    }
    free(reader);
    return status == READ_END;
}

static bool append(SampleLog *log, const void *bytes, size_t size, Error *error)
{
    return (fwrite(bytes, 1, size, log->file) == size && fflush(log->file) == 0) ||
           error_from_errno(error, log->path);
}

static bool complete_header(SampleLog *log, Error *error)
{
    if (fseek(log->file, 0, SEEK_END) != 0)
        return error_from_errno(error, log->path);

    long size = ftell(log->file); /* -1 where a long cannot hold it. */

    return size < 0 || size >= HEADER_BYTES ||
           append(log, header + size, (size_t)(HEADER_BYTES - size), error);
}

bool sample_log_open(SampleLog *log, const char *path, uint64_t seed, Error *error)
{
    SampleLog opened = {.file = file_open_log(path, error), .path = path};

    if (!opened.file)
        return false;
    if (!count_games(&opened, seed, error) || !complete_header(&opened, error)) {
        sample_log_close(&opened);
        return false;
    }
    *log = opened;
    return true;
}

bool sample_log_append(SampleLog *log, const SampleGame *game, Error *error)
{
    uint8_t record[MAX_RECORD_BYTES];

    if (!append(log, record, encode(record, game), error))
        return false;
    count_game(log, game);
    return true;
}

void sample_log_close(SampleLog *log)
{
    fclose(log->file);
    log->file = NULL;
}
