/*
 * The first pass over the games, which takes each exactly once. Random draws would miss some and
 * repeat others, which adds noise to labels that are noisy already.
 */
#pragma once

#include "engine/learn/shards.h"
#include "eval/train/example.h"

/* The positions that the pass has not reached. Within a shard it is an estimate. */
int64_t new_games_positions(const Shards *shards);

/* Puts the pass where about so many positions, the newest, are still before it. */
void new_games_seek(Shards *shards, int64_t positions);

/*
 * Goes on for as long as `room` surely holds another game, and returns the number of examples.
 * Games that can no longer be read are passed over.
 */
size_t new_games_read(Shards *shards, const char *folder, double td_lambda, Example *out,
                      size_t room);
