/* What one turn of training learns from. */
#pragma once

#include "engine/learn/learner.h"
#include "eval/train/example.h"

/*
 * The new games, shuffled with so many draws from the replay window as the reuse asks for. Returns
 * the number of examples, which is at most `room`.
 */
size_t turn_examples_gather(Learner *learner, Example *examples, size_t room);
