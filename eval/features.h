/*
 * Positional features: what each side's pieces attack and how its pawns stand, as network inputs.
 * A layer of piece-square inputs needs billions of positions to work these out for itself.
 * They carry no values, which are all learnt. Stored networks depend on their numbering.
 */
#pragma once

#include "board/position.h"

enum {
    POSITIONAL_FEATURES = 5901,
    MAX_SIDE_FEATURES = 96, /* A side has 45 at the start. Any beyond these are dropped. */
    FEATURE_LIST_ROOM = 384 /* For as many as any set-up position gives. */
};

/* The features of one side, each below POSITIONAL_FEATURES. One may occur several times. */
typedef struct FeatureList {
    int count;
    uint16_t items[FEATURE_LIST_ROOM];
} FeatureList;

/* Reads only where the pieces stand. A side's features are the same if the board is mirrored. */
void features_of(const Position *position, FeatureList out[COLORS]);
