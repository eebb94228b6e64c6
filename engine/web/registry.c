#include "engine/web/registry.h"

#include <stdlib.h>
#include <string.h>

#include "board/base/bytes.h"
#include "engine/web/move_job.h"

enum {
    BUCKETS = 1024,
    SWEEP_MS = 1000,
    IDLE_MS = 10000,
    STORE_RETRY_MS = 3000 /* Longer than a page waits before it sends a move again. */
};

struct LiveGame {
    WebGame state;
    GameRegistry *registry;
    int64_t used_at_ms;
    LIST_ENTRY(LiveGame) link;

    LIST_HEAD(, Subscriber) subscribers;
    ColorSet polling;
    int64_t polled_at_ms[COLORS];
    int64_t mover_seen_at_ms; /* Never before the turn began. */

    /* The clock stands still while the engine waits for a thread, and while the store fails. */
    EngineJob *search;
    bool awaits_thread;
    TAILQ_ENTRY(LiveGame) waiting_link;
    bool store_failed;
    int64_t store_failed_at_ms;
};

struct GameRegistry {
    Store *store;
    JobQueue *queue;
    LIST_HEAD(LiveGameList, LiveGame) games[BUCKETS]; /* By a hash of the id. */
    TAILQ_HEAD(, LiveGame) awaiting_thread;
    int64_t next_sweep_ms; /* No later than the next flag falls. */
};

/* ---- Subscribers and presence. */

static void notify(LiveGame *live)
{
    for (Subscriber *each = LIST_FIRST(&live->subscribers); each; each = LIST_NEXT(each, link))
        each->on_change(each->context);
}

const WebGame *live_game_state(const LiveGame *live)
{
    return &live->state;
}

static Presence count_subscribers(const LiveGame *live)
{
    Presence presence = {.present = live->polling};

    for (const Subscriber *each = LIST_FIRST(&live->subscribers); each;
         each = LIST_NEXT(each, link)) {
        presence.present |= each->colors;
        presence.spectators += each->colors == NO_COLORS;
    }
    return presence;
}

static ColorSet mover_of(const LiveGame *live)
{
    return color_bit(game_position(live->state.game)->side);
}

Presence live_game_presence(const LiveGame *live, int64_t now_ms)
{
    Presence presence = count_subscribers(live);

    presence.mover_is_away = live->state.mode == MODE_ONLINE && !web_game_is_over(&live->state) &&
                             web_game_has_begun(&live->state) &&
                             !(presence.present & mover_of(live));
    presence.claim_in_ms = int64_max(live->mover_seen_at_ms + CLAIM_WAIT_MS - now_ms, 0);
    return presence;
}

void live_game_note_poll(LiveGame *live, ColorSet colors, int64_t now_ms)
{
    for (Color color = WHITE; color < COLORS; color++) {
        if (colors & color_bit(color))
            live->polled_at_ms[color] = now_ms;
    }
    if (colors & ~live->polling)
        notify(live);
    live->polling |= colors;
}

static void update_presence(LiveGame *live, int64_t now_ms)
{
    if (count_subscribers(live).present & mover_of(live))
        live->mover_seen_at_ms = now_ms;
    for (Color color = WHITE; color < COLORS; color++) {
        if ((live->polling & color_bit(color)) &&
            now_ms - live->polled_at_ms[color] > POLL_PRESENCE_MS) {
            live->polling &= ~color_bit(color);
            notify(live);
        }
    }
}

bool live_game_subscribe(LiveGame *live, Subscriber *subscriber, HttpError *error)
{
    if (subscriber->colors == NO_COLORS && count_subscribers(live).spectators >= MAX_SPECTATORS)
        return HTTP_FAIL(error, HTTP_UNAVAILABLE, "the game has its limit of %d spectators",
                         MAX_SPECTATORS);
    subscriber->live = live;
    LIST_INSERT_HEAD(&live->subscribers, subscriber, link);
    notify(live);
    return true;
}

void live_game_unsubscribe(Subscriber *subscriber)
{
    LIST_REMOVE(subscriber, link);
    notify(subscriber->live);
}

/* ---- The clock and the engine's turn. */

static void run_clock(LiveGame *live, int64_t now_ms)
{
    web_game_run_clock(&live->state, now_ms);

    int64_t flag_ms = web_game_flag_falls_at_ms(&live->state);

    live->registry->next_sweep_ms = int64_min(live->registry->next_sweep_ms, flag_ms);
}

static void stop_clock(LiveGame *live, int64_t now_ms)
{
    chess_clock_stop(game_clock(live->state.game), now_ms);
}

static void cancel_search(LiveGame *live)
{
    if (live->search)
        job_cancel(live->search);
    if (live->awaits_thread)
        TAILQ_REMOVE(&live->registry->awaiting_thread, live, waiting_link);
    live->search = NULL;
    live->awaits_thread = false;
}

static void on_engine_move(void *context, const Decision *decision, int64_t now_ms);

/* First come, first served. What fails for lack of memory is tried again at the next update. */
static void start_searches(GameRegistry *registry, int64_t now_ms)
{
    for (LiveGame *live; (live = TAILQ_FIRST(&registry->awaiting_thread)) &&
                         job_queue_has_idle_thread(registry->queue, LANE_MOVES);) {
        EngineJob *job =
            move_job_create(live->state.game, live->state.level, now_ms, on_engine_move, live);

        if (!job)
            return;
        cancel_search(live);
        live->search = job;
        job_queue_submit(registry->queue, job);
        run_clock(live, now_ms);
        notify(live);
    }
}

/* Sets going what the position calls for. */
static void resume(LiveGame *live, int64_t now_ms)
{
    if (!web_game_awaits_engine(&live->state)) {
        cancel_search(live);
        run_clock(live, now_ms);
    } else if (!live->search && !live->awaits_thread) {
        stop_clock(live, now_ms);
        live->awaits_thread = true;
        TAILQ_INSERT_TAIL(&live->registry->awaiting_thread, live, waiting_link);
        start_searches(live->registry, now_ms);
    }
}

/* ---- Changes. */

static bool save(LiveGame *live, const WebGame *state, int64_t now_ms, HttpError *error)
{
    live->store_failed = !store_save(live->registry->store, state, now_ms, error);
    if (live->store_failed) {
        live->store_failed_at_ms = now_ms;
        cancel_search(live);
        stop_clock(live, now_ms);
    }
    notify(live);
    return !live->store_failed;
}

/* Saves a changed copy of the state, and exchanges the two. The caller releases `draft`. */
static bool commit(LiveGame *live, WebGame *draft, int64_t now_ms, HttpError *error)
{
    WebGame old = live->state;

    draft->version++;
    if (!save(live, draft, now_ms, error))
        return false;
    if (game_plies(draft->game) != game_plies(old.game))
        live->mover_seen_at_ms = now_ms;
    live->state = *draft;
    *draft = old;
    resume(live, now_ms);
    return true;
}

static bool begin_agreed_rematch(Store *store, WebGame *state, int64_t now_ms, HttpError *error)
{
    WebGame next;

    if (state->rematch_offers != BOTH_COLORS || token_exists(&state->rematch))
        return true;
    if (!web_game_init_rematch(&next, state, error))
        return false;

    bool added = store_add(store, &next, now_ms, error);

    state->rematch = next.id;
    web_game_release(&next);
    return added;
}

bool live_game_apply(LiveGame *live, const GameAction *action, Token *token, int64_t now_ms,
                     HttpError *error)
{
    WebGame draft;

    /* Nobody has abandoned a game that would not take their move. */
    if (live->store_failed || (web_game_colors_of(&live->state, token) & mover_of(live)))
        live->mover_seen_at_ms = now_ms;

    Presence presence = live_game_presence(live, now_ms);
    bool abandoned = presence.mover_is_away && presence.claim_in_ms == 0;
    bool done = web_game_init_copy(&draft, &live->state, error) &&
                web_game_apply(&draft, action, token, abandoned, now_ms, error) &&
                begin_agreed_rematch(live->registry->store, &draft, now_ms, error) &&
                commit(live, &draft, now_ms, error);

    web_game_release(&draft);
    return done;
}

/* A move that was not found or not saved is searched for again, and costs the engine no time. */
static void on_engine_move(void *context, const Decision *decision, int64_t now_ms)
{
    LiveGame *live = context;
    ChessClock clock = *game_clock_view(live->state.game);
    WebGame draft = {0};
    HttpError error;

    live->search = NULL;
    if (!decision || !web_game_init_copy(&draft, &live->state, &error) ||
        !web_game_apply_engine_move(&draft, decision, now_ms, &error) ||
        !commit(live, &draft, now_ms, &error)) {
        clock.running = false;
        *game_clock(live->state.game) = clock;
    }
    web_game_release(&draft);
}

static void check_flag(LiveGame *live, int64_t now_ms)
{
    HttpError error;
    WebGame draft;

    if (now_ms < web_game_flag_falls_at_ms(&live->state) ||
        !web_game_init_copy(&draft, &live->state, &error))
        return;
    game_check_clock(draft.game, now_ms);
    commit(live, &draft, now_ms, &error);
    web_game_release(&draft);
}

/* ---- Loading and unloading. */

static struct LiveGameList *bucket_of(GameRegistry *registry, const Token *id)
{
    return &registry->games[bytes_crc32(id->text, ID_LENGTH) % BUCKETS];
}

static LiveGame *find_loaded(GameRegistry *registry, const Token *id)
{
    LiveGame *live = LIST_FIRST(bucket_of(registry, id));

    while (live && !token_matches(&live->state.id, id))
        live = LIST_NEXT(live, link);
    return live;
}

/* Takes the state over, even if it fails. */
static LiveGame *load(GameRegistry *registry, WebGame *state, int64_t now_ms, HttpError *error)
{
    LiveGame *live = malloc(sizeof *live);
    struct LiveGameList *bucket = bucket_of(registry, &state->id);

    if (!live) {
        web_game_release(state);
        http_out_of_memory(error);
        return NULL;
    }
    *live = (LiveGame){
        .state = *state, .registry = registry, .used_at_ms = now_ms, .mover_seen_at_ms = now_ms};
    LIST_INSERT_HEAD(bucket, live, link);
    resume(live, now_ms);
    return live;
}

static void unload(LiveGame *live)
{
    cancel_search(live);
    LIST_REMOVE(live, link);
    web_game_release(&live->state);
    free(live);
}

LiveGame *registry_add(GameRegistry *registry, WebGame *state, int64_t now_ms, HttpError *error)
{
    if (store_add(registry->store, state, now_ms, error))
        return load(registry, state, now_ms, error);
    web_game_release(state);
    return NULL;
}

LiveGame *registry_find(GameRegistry *registry, const Token *id, int64_t now_ms, HttpError *error)
{
    LiveGame *live = find_loaded(registry, id);
    WebGame state;

    if (!live)
        return store_load(registry->store, id, &state, error)
                   ? load(registry, &state, now_ms, error)
                   : NULL;
    live->used_at_ms = now_ms;
    check_flag(live, now_ms);
    return live;
}

bool registry_peek(GameRegistry *registry, const Token *id, WebGame *copy, HttpError *error)
{
    const LiveGame *live = find_loaded(registry, id);

    return live ? web_game_init_copy(copy, &live->state, error)
                : store_load(registry->store, id, copy, error);
}

static void visit_games(GameRegistry *registry, void (*visit)(LiveGame *live, int64_t now_ms),
                        int64_t now_ms)
{
    for (int i = 0; i < BUCKETS; i++) {
        for (LiveGame *live = LIST_FIRST(&registry->games[i]), *next; live; live = next) {
            next = LIST_NEXT(live, link);
            visit(live, now_ms);
        }
    }
}

static bool is_idle(const LiveGame *live, int64_t now_ms)
{
    return LIST_EMPTY(&live->subscribers) && now_ms - live->used_at_ms > IDLE_MS &&
           !web_game_awaits_engine(&live->state) && !game_clock_view(live->state.game)->running;
}

static void sweep(LiveGame *live, int64_t now_ms)
{
    HttpError error;

    update_presence(live, now_ms);
    check_flag(live, now_ms);
    if (live->store_failed && (now_ms - live->store_failed_at_ms < STORE_RETRY_MS ||
                               !save(live, &live->state, now_ms, &error)))
        return;
    resume(live, now_ms);
    if (is_idle(live, now_ms))
        unload(live);
}

int64_t registry_update(GameRegistry *registry, int64_t now_ms)
{
    start_searches(registry, now_ms);
    if (now_ms >= registry->next_sweep_ms) {
        registry->next_sweep_ms = now_ms + SWEEP_MS;
        visit_games(registry, sweep, now_ms);
    }
    return registry->next_sweep_ms;
}

GameRegistry *registry_create(Store *store, JobQueue *queue, Error *error)
{
    GameRegistry *registry = calloc(1, sizeof *registry);

    if (!registry) {
        error_set(error, "out of memory");
        return NULL;
    }
    registry->store = store;
    registry->queue = queue;
    TAILQ_INIT(&registry->awaiting_thread);
    return registry;
}

static void save_and_unload(LiveGame *live, int64_t now_ms)
{
    HttpError error;

    if (game_clock_view(live->state.game)->running || live->store_failed)
        store_save(live->registry->store, &live->state, now_ms, &error);
    unload(live);
}

void registry_destroy(GameRegistry *registry, int64_t now_ms)
{
    if (!registry)
        return;
    visit_games(registry, save_and_unload, now_ms);
    free(registry);
}
