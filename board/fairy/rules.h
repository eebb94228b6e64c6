/* What --variant and --piece choose, for the commands that also know the variant `fairy`. */
#pragma once

#include "board/base/command.h"
#include "board/fairy/position.h"
#include "board/variant.h"

#define RULES_VARIANT_HELP "chess (default), chess960, small or fairy"
#define RULES_PIECE_HELP "define a fairy piece, such as W=knight+king; may be repeated"

typedef struct VariantRules {
    bool fairy;
    Variant variant; /* VARIANT_SMALL for `fairy`, which has the same boards and start. */
    PieceSet piece_set;
} VariantRules;

/* A NULL name means chess, or `fairy` if there are pieces to define. */
bool rules_init(VariantRules *rules, const char *variant_name, const TextList *pieces,
                Error *error);

/* Reads a FEN from the start of a text, and moves the cursor past it. */
bool rules_read_position(const VariantRules *rules, FairyPosition *out, const char **cursor,
                         Error *error);

/* Reads a whole FEN; NULL is the starting position. */
bool rules_parse_fen(const VariantRules *rules, FairyPosition *out, const char *fen, Error *error);
