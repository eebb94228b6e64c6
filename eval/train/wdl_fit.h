/* Fits the win/draw/loss model to how games really ended. */
#pragma once

#include "eval/train/example.h"
#include "eval/wdl.h"

/* The likeliest model, judged on up to 50,000 evenly spaced examples. */
WdlModel wdl_fit(const Examples *examples);
