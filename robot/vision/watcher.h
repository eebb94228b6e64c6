/*
 * Watches one board through a fixed camera. It remembers how the board looked in the last accepted
 * position, and reads each new frame against that: look, weigh, and perhaps accept.
 */
#pragma once

#include "robot/vision/hints.h"
#include "robot/vision/reading.h"

typedef struct Watcher Watcher;

/* The first frame is taken to show the position. Later ones must be of its size. */
Watcher *watcher_create(const Image *first, const Position *position, const BoardHints *hints,
                        Error *error);
void watcher_destroy(Watcher *watcher);

/* Realigns and relights a new frame; the calls below are about this frame. */
bool watcher_look(Watcher *watcher, const Image *frame, Error *error);

/* For the questions of reading.h. It lasts until the next look or accept. */
const Evidence *watcher_evidence(const Watcher *watcher);

/* Takes the frame to show this position, even if a hand hides part of it. */
void watcher_accept(Watcher *watcher, const Position *position);

/* The last accepted position. */
const Position *watcher_position(const Watcher *watcher);

/* Squares that plainly disagree with a position, judged from this frame alone. */
Bitboard watcher_misfits(const Watcher *watcher, const Position *position);

const Grid *watcher_grid(const Watcher *watcher);
