/*
 * The games that are in memory, with their subscribers, clocks and engine searches. Every change
 * is saved before anyone hears of it, and one that cannot be saved does not happen. One thread
 * makes all the calls.
 */
#pragma once

#include <sys/queue.h>

#include "engine/web/job_queue.h"
#include "engine/web/store.h"

enum {
    MAX_SPECTATORS = 200,
    POLL_PRESENCE_MS = 10000, /* A player who polls counts as present for so long. */
    CLAIM_WAIT_MS = 120000    /* How long a player may be away on their own turn. */
};

typedef struct GameRegistry GameRegistry;
typedef struct LiveGame LiveGame;

/* Someone who follows a game. The owner fills the first three fields. */
typedef struct Subscriber {
    ColorSet colors;
    void (*on_change)(void *context); /* It must not call into the registry. */
    void *context;
    LiveGame *live;
    LIST_ENTRY(Subscriber) link;
} Subscriber;

typedef struct Presence {
    ColorSet present;
    int spectators;
    bool mover_is_away;  /* In a running online game, once both sides have moved. */
    int64_t claim_in_ms; /* If so, until the opponent may claim the game; 0 for now. */
} Presence;

/* The store and the queue must outlive the registry. */
GameRegistry *registry_create(Store *store, JobQueue *queue, Error *error);

/* Saves the running clocks. No subscriber may be left. */
void registry_destroy(GameRegistry *registry, int64_t now_ms);

/*
 * Stores a new game, and takes `state` over even if it fails. A LiveGame lasts until the next
 * registry_update(), and for as long as it has subscribers.
 */
LiveGame *registry_add(GameRegistry *registry, WebGame *state, int64_t now_ms, HttpError *error);

/* The first look at a game after a restart sets its clock and its engine going again. */
LiveGame *registry_find(GameRegistry *registry, const Token *id, int64_t now_ms, HttpError *error);

/* A copy for the caller to release. It sets nothing going. */
bool registry_peek(GameRegistry *registry, const Token *id, WebGame *copy, HttpError *error);

/* Starts searches, drops flags and unloads idle games. Returns when it is next needed. */
int64_t registry_update(GameRegistry *registry, int64_t now_ms);

/* As web_game_apply(), but a failure changes nothing. */
bool live_game_apply(LiveGame *live, const GameAction *action, Token *token, int64_t now_ms,
                     HttpError *error);

const WebGame *live_game_state(const LiveGame *live);
Presence live_game_presence(const LiveGame *live, int64_t now_ms);

/* For players who follow the game without a subscription. */
void live_game_note_poll(LiveGame *live, ColorSet colors, int64_t now_ms);

bool live_game_subscribe(LiveGame *live, Subscriber *subscriber, HttpError *error);
void live_game_unsubscribe(Subscriber *subscriber);
