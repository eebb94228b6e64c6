/*
 * Sample files: self-play games with a score for each move. Every record stands alone, so
 * files can be joined with cat, and damage loses only the games that it touches.
 * docs/formats.md gives the layout.
 */
#pragma once

#include <stdio.h>

#include "board/base/text_reader.h"
#include "board/game/game.h"

enum { SAMPLE_MAX_PLIES = 1000 };

/* What played a game. All zeros in a game of format version 1. */
typedef struct SampleSource {
    uint32_t network_id;       /* 0 for the classical evaluation. */
    int64_t network_positions; /* How many that network had learnt from. */
    int64_t nodes;             /* The soft limit of a move. */
} SampleSource;

/* Scores are of the position before the move, for the side that moves. */
typedef struct SampleGame {
    uint64_t seed, number; /* With the settings, they determine the game. */
    SampleSource source;
    Position start;
    Result result; /* RESULT_NONE if it was cut short. */
    int plies;
    Move moves[SAMPLE_MAX_PLIES];
    int16_t scores[SAMPLE_MAX_PLIES];
    bool exact[SAMPLE_MAX_PLIES]; /* The score is a tablebase's verdict. */
} SampleGame;

/* Equal for games with the same start and moves, and well mixed. */
uint64_t sample_fingerprint(const SampleGame *game);

typedef struct SampleReader SampleReader;

SampleReader *sample_reader_create(const char *path, Error *error);
void sample_reader_destroy(SampleReader *reader);

/* The byte at which reading goes on. After a seek into a record, the next whole one is given. */
int64_t sample_reader_offset(const SampleReader *reader);
bool sample_reader_seek(SampleReader *reader, int64_t offset, Error *error);

/* Gives only games whose moves are all legal, and passes over damaged stretches. */
ReadStatus sample_reader_next(SampleReader *reader, SampleGame *game, Error *error);
int64_t sample_reader_damaged_bytes(const SampleReader *reader);

/* A sample file that is open for adding games. One thread at a time. */
typedef struct SampleLog {
    FILE *file;
    const char *path;
    int64_t games, plies; /* In the file, of the seed given to sample_log_open(). */
    uint64_t next_number; /* Above that of every such game. */
} SampleLog;

/* Creates the file, or counts what it holds. It never changes what is there. */
bool sample_log_open(SampleLog *log, const char *path, uint64_t seed, Error *error);

/* The game has reached the operating system when this returns, so a kill does not lose it. */
bool sample_log_append(SampleLog *log, const SampleGame *game, Error *error);
void sample_log_close(SampleLog *log);
