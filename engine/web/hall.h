/*
 * The games in use, each in a room with those who watch it. Every change is saved before anyone
 * hears of it, and one that cannot be saved does not happen. One thread makes all the calls.
 */
#pragma once

#include <sys/queue.h>

#include "engine/web/engine_pool.h"
#include "engine/web/store.h"

enum { MAX_SPECTATORS = 200 };

typedef struct Hall Hall;
typedef struct Room Room;

/* Someone who follows a game. The owner fills the first two fields. */
typedef struct Watcher {
    Sides sides;
    void (*on_change)(struct Watcher *watcher); /* It must not call into the hall. */
    Room *room;
    LIST_ENTRY(Watcher) link;
} Watcher;

typedef struct Audience {
    Sides present; /* The players who are watching. */
    int spectators;
} Audience;

/* The store and the pool must outlive the hall. */
Hall *hall_create(Store *store, EnginePool *pool, Error *error);

/* Saves the running clocks. No watcher may be left, and nothing more be collected from the pool. */
void hall_destroy(Hall *hall, int64_t now_ms);

/* A room lasts until the next hall_tend(), and for as long as it is watched. */
Room *hall_open(Hall *hall, const Setup *setup, int64_t now_ms, Refusal *refusal);

/* The first look at a game after a restart sets its clock and its engine going again. */
Room *hall_find(Hall *hall, const Token *id, int64_t now_ms, Refusal *refusal);

/* As sitting_obey(), but a refusal changes nothing. */
bool hall_obey(Hall *hall, Room *room, const Order *order, Token *token, int64_t now_ms,
               Refusal *refusal);

/* Plays the engine's moves, drops flags and closes idle rooms. Returns when it is next needed. */
int64_t hall_tend(Hall *hall, int64_t now_ms);

const Sitting *room_sitting(const Room *room);
Audience room_audience(const Room *room);
bool room_watch(Room *room, Watcher *watcher, Refusal *refusal);
void room_leave(Watcher *watcher);
