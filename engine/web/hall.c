#include "engine/web/hall.h"

#include <stdlib.h>
#include <string.h>

#include "board/base/bytes.h"

enum { BUCKETS = 1024, ROUND_MS = 1000, IDLE_MS = 10000 };

struct Room {
    Sitting sitting;
    LIST_HEAD(, Watcher) watchers;
    Search *search; /* The engine's, while it is in the pool. */
    int64_t used_at_ms;
    LIST_ENTRY(Room) link;
};

struct Hall {
    Store *store;
    EnginePool *pool;
    LIST_HEAD(RoomList, Room) rooms[BUCKETS]; /* By a hash of the id. */
    int64_t next_round_ms;                    /* No later than the next flag falls. */
};

/* ---- Watchers. */

static void tell_watchers(Room *room)
{
    for (Watcher *watcher = LIST_FIRST(&room->watchers); watcher;
         watcher = LIST_NEXT(watcher, link))
        watcher->on_change(watcher);
}

const Sitting *room_sitting(const Room *room)
{
    return &room->sitting;
}

Audience room_audience(const Room *room)
{
    Audience audience = {0};

    for (const Watcher *watcher = LIST_FIRST(&room->watchers); watcher;
         watcher = LIST_NEXT(watcher, link)) {
        audience.present |= watcher->sides;
        audience.spectators += watcher->sides == NO_SIDES;
    }
    return audience;
}

bool room_watch(Room *room, Watcher *watcher, Refusal *refusal)
{
    if (watcher->sides == NO_SIDES && room_audience(room).spectators >= MAX_SPECTATORS)
        return REFUSE(refusal, HTTP_UNAVAILABLE, "the game has its limit of %d spectators",
                      MAX_SPECTATORS);
    watcher->room = room;
    LIST_INSERT_HEAD(&room->watchers, watcher, link);
    tell_watchers(room);
    return true;
}

void room_leave(Watcher *watcher)
{
    LIST_REMOVE(watcher, link);
    tell_watchers(watcher->room);
}

/* ---- Changes. */

/* Sets going what the position calls for. Whatever fails here is tried again in the next round. */
static void follow_up(Hall *hall, Room *room, int64_t now_ms)
{
    const Sitting *sitting = &room->sitting;
    int64_t flag_ms = sitting_flag_falls_at_ms(sitting);

    if (flag_ms > now_ms)
        hall->next_round_ms = int64_min(hall->next_round_ms, flag_ms);
    if (room->search && sitting_is_over(sitting))
        room->search->signals.stop = true;
    if (!room->search && sitting_awaits_engine(sitting))
        room->search = engine_pool_submit(hall->pool, sitting->game, sitting->level, room);
}

/* Saves a changed copy of the room's sitting and exchanges the two. The caller releases `draft`. */
static bool commit(Hall *hall, Room *room, Sitting *draft, int64_t now_ms, Refusal *refusal)
{
    Sitting old = room->sitting;

    draft->version++;
    if (!store_save(hall->store, draft, now_ms, refusal))
        return false;
    room->sitting = *draft;
    *draft = old;
    tell_watchers(room);
    follow_up(hall, room, now_ms);
    return true;
}

static bool begin_agreed_rematch(Hall *hall, Sitting *sitting, int64_t now_ms, Refusal *refusal)
{
    Sitting next;

    if (sitting->rematch_offers != BOTH_SIDES || token_exists(&sitting->rematch))
        return true;
    if (!sitting_init_rematch(&next, sitting, refusal))
        return false;

    bool added = store_add(hall->store, &next, now_ms, refusal);

    sitting->rematch = next.id;
    sitting_release(&next);
    return added;
}

bool hall_obey(Hall *hall, Room *room, const Order *order, Token *token, int64_t now_ms,
               Refusal *refusal)
{
    Sitting draft;
    bool done = sitting_init_copy(&draft, &room->sitting, refusal) &&
                sitting_obey(&draft, order, token, now_ms, refusal) &&
                begin_agreed_rematch(hall, &draft, now_ms, refusal) &&
                commit(hall, room, &draft, now_ms, refusal);

    sitting_release(&draft);
    return done;
}

/* A move that was not found, or could not be saved, is searched for again in the next round. */
static void play_engine_move(Hall *hall, const Search *search, int64_t now_ms)
{
    Room *room = search->owner;
    Refusal refusal;
    Sitting draft;

    room->search = NULL;
    if (!search->decided || !sitting_awaits_engine(&room->sitting) ||
        !sitting_init_copy(&draft, &room->sitting, &refusal))
        return;
    if (sitting_obey_engine(&draft, &search->decision, now_ms, &refusal))
        commit(hall, room, &draft, now_ms, &refusal);
    sitting_release(&draft);
}

static void check_flag(Hall *hall, Room *room, int64_t now_ms)
{
    Refusal refusal;
    Sitting draft;

    if (now_ms < sitting_flag_falls_at_ms(&room->sitting) ||
        !sitting_init_copy(&draft, &room->sitting, &refusal))
        return;
    game_check_clock(draft.game, now_ms);
    commit(hall, room, &draft, now_ms, &refusal);
    sitting_release(&draft);
}

/* ---- Rooms. */

static struct RoomList *bucket_of(Hall *hall, const Token *id)
{
    return &hall->rooms[bytes_crc32(id->text, ID_LENGTH) % BUCKETS];
}

/* Takes the sitting over, even if it fails. */
static Room *add_room(Hall *hall, Sitting *sitting, int64_t now_ms, Refusal *refusal)
{
    Room *room = malloc(sizeof *room);
    struct RoomList *bucket = bucket_of(hall, &sitting->id);

    if (!room) {
        sitting_release(sitting);
        refuse_for_memory(refusal);
        return NULL;
    }
    *room = (Room){.sitting = *sitting, .used_at_ms = now_ms};
    LIST_INSERT_HEAD(bucket, room, link);
    sitting_run_clock(&room->sitting, now_ms);
    follow_up(hall, room, now_ms);
    return room;
}

static void close_room(Room *room)
{
    LIST_REMOVE(room, link);
    sitting_release(&room->sitting);
    free(room);
}

Room *hall_open(Hall *hall, const Setup *setup, int64_t now_ms, Refusal *refusal)
{
    Sitting sitting;

    if (!sitting_init(&sitting, setup, refusal))
        return NULL;
    if (store_add(hall->store, &sitting, now_ms, refusal))
        return add_room(hall, &sitting, now_ms, refusal);
    sitting_release(&sitting);
    return NULL;
}

Room *hall_find(Hall *hall, const Token *id, int64_t now_ms, Refusal *refusal)
{
    Sitting sitting;

    for (Room *room = LIST_FIRST(bucket_of(hall, id)); room; room = LIST_NEXT(room, link)) {
        if (token_matches(&room->sitting.id, id)) {
            room->used_at_ms = now_ms;
            check_flag(hall, room, now_ms);
            return room;
        }
    }
    if (!store_load(hall->store, id, &sitting, refusal))
        return NULL;
    return add_room(hall, &sitting, now_ms, refusal);
}

static void visit_rooms(Hall *hall, void (*visit)(Hall *hall, Room *room, int64_t now_ms),
                        int64_t now_ms)
{
    for (int i = 0; i < BUCKETS; i++) {
        for (Room *room = LIST_FIRST(&hall->rooms[i]), *next; room; room = next) {
            next = LIST_NEXT(room, link);
            visit(hall, room, now_ms);
        }
    }
}

static void tend_room(Hall *hall, Room *room, int64_t now_ms)
{
    check_flag(hall, room, now_ms);
    follow_up(hall, room, now_ms);
    if (LIST_EMPTY(&room->watchers) && !room->search && now_ms - room->used_at_ms > IDLE_MS &&
        !game_clock_view(room->sitting.game)->running)
        close_room(room);
}

int64_t hall_tend(Hall *hall, int64_t now_ms)
{
    for (Search *search; (search = engine_pool_collect(hall->pool));) {
        play_engine_move(hall, search, now_ms);
        search_destroy(search);
    }
    if (now_ms >= hall->next_round_ms) {
        hall->next_round_ms = now_ms + ROUND_MS;
        visit_rooms(hall, tend_room, now_ms);
    }
    return hall->next_round_ms;
}

Hall *hall_create(Store *store, EnginePool *pool, Error *error)
{
    Hall *hall = calloc(1, sizeof *hall);

    if (!hall) {
        error_set(error, "out of memory");
        return NULL;
    }
    hall->store = store;
    hall->pool = pool;
    return hall;
}

static void save_and_close(Hall *hall, Room *room, int64_t now_ms)
{
    Refusal refusal;

    if (game_clock_view(room->sitting.game)->running)
        store_save(hall->store, &room->sitting, now_ms, &refusal);
    close_room(room);
}

void hall_destroy(Hall *hall, int64_t now_ms)
{
    if (!hall)
        return;
    visit_rooms(hall, save_and_close, now_ms);
    free(hall);
}
