/*
 * Watches one board through a fixed camera. It remembers how the board looked in the last accepted
 * position, and reads each new frame against that: look, weigh, and perhaps accept.
 */
#pragma once

#include "robot/vision/hints.h"
#include "robot/vision/move_reading.h"

typedef struct MoveDetector MoveDetector;

/* The first frame is taken to show the position. Later ones must be of its size. */
MoveDetector *move_detector_create(const Image *first, const Position *position,
                                   const BoardHints *hints, Error *error);
void move_detector_destroy(MoveDetector *detector);

/* Realigns and relights a new frame; the calls below are about this frame. */
bool move_detector_analyze(MoveDetector *detector, const Image *frame, Error *error);

/* For the questions of move_reading.h. It lasts until the next look or accept. */
const Evidence *move_detector_evidence(const MoveDetector *detector);

/* Takes the frame to show this position, even if a hand hides part of it. */
void move_detector_accept(MoveDetector *detector, const Position *position);

/* The last accepted position. */
const Position *move_detector_position(const MoveDetector *detector);

/* Squares that plainly disagree with a position, judged from this frame alone. */
Bitboard move_detector_mismatches(const MoveDetector *detector, const Position *position);

const Grid *move_detector_grid(const MoveDetector *detector);
