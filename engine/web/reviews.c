#include "engine/web/reviews.h"

#include "engine/http/json.h"
#include "engine/web/review_json.h"

/* A very long game gets shorter searches, so that no review holds up the others for long. */
enum { NODES_PER_POSITION = 200000, NODES_PER_GAME = 30000000, NOT_STARTED = -1 };

typedef struct ReviewJob {
    EngineJob job;
    Reviews *reviews;
    Token id;
    Game *game;
    atomic_int percent;
    AnalysisPool pool;
    char *json; /* NULL after a failure. */
    HttpError error;
    LIST_ENTRY(ReviewJob) link;
} ReviewJob;

struct Reviews {
    Store *store;
    JobQueue *queue;
    LIST_HEAD(, ReviewJob) pending;
    Token failed_id; /* The last review that failed, until someone has been told why. */
    HttpError failure;
};

static void on_progress(void *context, const char *stage, int done, int total)
{
    static const struct {
        const char *name;
        int from, to;
    } stages[] = {{"position", 0, 60}, {"move", 60, 75}, {"puzzle", 75, 100}};
    ReviewJob *self = context;

    for (int i = 0; i < LENGTH(stages); i++) {
        if (total > 0 && strcmp(stage, stages[i].name) == 0)
            self->percent = int_max(
                self->percent, stages[i].from + (stages[i].to - stages[i].from) * done / total);
    }
    if (self->job.signals.stop)
        self->pool.signals.stop = true;
}

static void run(EngineJob *job)
{
    ReviewJob *self = (ReviewJob *)job;
    Error *error = &self->error.cause;
    Game *game = game_copy(self->game);
    Review review = {0};
    Puzzles puzzles = {0};

    self->percent = 0;
    http_out_of_memory(&self->error);
    if (!game || !analysis_pool_prepare(&self->pool, error))
        game_destroy(game);
    else if (review_game(&review, game, &self->pool, error) &&
             puzzles_find(&puzzles, self->game, (bool[COLORS]){true, true}, &self->pool, error) &&
             (!analysis_pool_is_stopped(&self->pool) || error_set(error, "the server is stopping")))
        self->json = review_json(&review, &puzzles);
    puzzles_release(&puzzles);
    review_release(&review);
    analysis_pool_release(&self->pool);
}

static bool finish(EngineJob *job, int64_t now_ms)
{
    ReviewJob *self = (ReviewJob *)job;
    Reviews *reviews = self->reviews;

    (void)now_ms;
    if (!self->json || !store_save_review(reviews->store, &self->id, self->json, &self->error)) {
        reviews->failed_id = self->id;
        reviews->failure = self->error;
    }
    return false;
}

static void destroy(EngineJob *job)
{
    ReviewJob *self = (ReviewJob *)job;

    LIST_REMOVE(self, link);
    game_destroy(self->game);
    free(self->json);
    free(self);
}

static bool submit(Reviews *reviews, const WebGame *web_game, HttpError *error)
{
    if (job_queue_length(reviews->queue, LANE_REVIEWS) >= MAX_PENDING_REVIEWS)
        return HTTP_FAIL(error, HTTP_UNAVAILABLE, "the engine is busy with %d other reviews",
                         MAX_PENDING_REVIEWS);

    ReviewJob *self = malloc(sizeof *self);
    int nodes = int_min(NODES_PER_POSITION, NODES_PER_GAME / game_plies(web_game->game));

    if (!self)
        return http_out_of_memory(error);
    *self = (ReviewJob){
        .job = {.lane = LANE_REVIEWS, .run = run, .finish = finish, .destroy = destroy},
        .reviews = reviews,
        .id = web_game->id,
        .game = game_copy(web_game->game),
        .percent = NOT_STARTED,
        .pool = {.limits.nodes = nodes, .threads = 1, .on_progress = on_progress, .context = self}};
    if (!self->game) {
        free(self);
        return http_out_of_memory(error);
    }
    LIST_INSERT_HEAD(&reviews->pending, self, link);
    job_queue_submit(reviews->queue, &self->job);
    return true;
}

static char *progress_json(const char *status, int percent, HttpError *error)
{
    Json json = JSON_ROOT();

    json_add_text(json, "status", status);
    json_add(json, "progress", cJSON_CreateNumber(int_max(percent, 0) / 100.0));
    http_out_of_memory(error);
    return json_finish(json);
}

static bool check_reviewable(const WebGame *web_game, HttpError *error)
{
    if (!web_game_is_over(web_game))
        return HTTP_FAIL(error, HTTP_CONFLICT, "a game can be reviewed only when it is over");
    return game_plies(web_game->game) > 0 ||
           HTTP_FAIL(error, HTTP_CONFLICT, "the game has no moves to review");
}

char *reviews_get(Reviews *reviews, const WebGame *web_game, bool start, HttpError *error)
{
    char *stored = NULL;

    if (!check_reviewable(web_game, error))
        return NULL;
    for (ReviewJob *each = LIST_FIRST(&reviews->pending); each; each = LIST_NEXT(each, link)) {
        int percent = each->percent;

        if (token_matches(&each->id, &web_game->id))
            return progress_json(percent == NOT_STARTED ? "waiting" : "running", percent, error);
    }
    if (token_matches(&reviews->failed_id, &web_game->id)) {
        reviews->failed_id = (Token){0};
        *error = reviews->failure;
        return NULL;
    }
    if (!store_load_review(reviews->store, &web_game->id, &stored, error) || stored)
        return stored;

    bool waits = !job_queue_has_idle_thread(reviews->queue, LANE_REVIEWS);

    if (start && !submit(reviews, web_game, error))
        return NULL;
    return progress_json(!start ? "none" : waits ? "waiting" : "running", 0, error);
}

Reviews *reviews_create(Store *store, JobQueue *queue, Error *error)
{
    Reviews *reviews = malloc(sizeof *reviews);

    if (reviews)
        *reviews = (Reviews){.store = store, .queue = queue};
    else
        error_set(error, "out of memory");
    return reviews;
}

void reviews_destroy(Reviews *reviews)
{
    free(reviews);
}
