/* The engine's side of the Universal Chess Interface. docs/uci.md describes the dialogue. */
#pragma once

#include <stdio.h>

#include "board/base/error.h"

/* Serves until `quit` or the end of input. Fails only if the engine cannot be set up. */
bool uci_serve(FILE *input, FILE *output, Error *error);
