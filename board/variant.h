/* The rule sets that the main core plays. */
#pragma once

#include "board/base/error.h"

typedef enum Variant {
    VARIANT_CHESS,    /* 8 by 8; castling needs the king on e and the rook in its corner. */
    VARIANT_CHESS960, /* 8 by 8; king and rook may start on any files. */
    VARIANT_SMALL     /* 4 to 8 files and ranks; castling as in chess, given 8 files. */
} Variant;

/* "chess", "chess960" or "small", in any case. */
bool variant_parse(Variant *out, const char *name, Error *error);
const char *variant_name(Variant variant);
const char *variant_start_fen(Variant variant);
