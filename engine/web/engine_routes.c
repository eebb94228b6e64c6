/* The routes whose answer is a search: a hint, the analysis board's best lines, and a review. */
#include "engine/web/position_json.h"
#include "engine/web/route.h"
#include "search/searcher.h"

/* An analysis searches in slices, between which others get their turn. Its hash table stays. */
enum {
    MAX_ANALYSES = 16,
    HASH_MB = 8,
    LINES = 3,
    SLICES = 24,
    FIRST_SLICE_MS = 30,
    LONGEST_SLICE_MS = 500,
    HINT_NODES = 300000,
    HINT_MS = 2000
};

typedef struct SearchJob SearchJob;

typedef struct SearchStream {
    HttpStream stream;
    SearchJob *search; /* NULL once it has finished. */
    char *unsent;
} SearchStream;

struct SearchJob {
    EngineJob job;
    SearchStream *output;
    Game *game;
    char *(*format)(const SearchJob *self);
    const PawnScale *scale;
    Limits limits;
    int lines, slices_left, depth_sent;
    Searcher *searcher;
    SearchReport report;
};

/* ---- The job. */

static void run(EngineJob *job)
{
    SearchJob *self = (SearchJob *)job;
    SearchRequest request = search_request_for(self->game, self->limits);

    request.lines = self->lines;
    request.signals = &job->signals;
    if (!self->searcher)
        self->searcher = searcher_create(HASH_MB, NULL);
    if (self->searcher)
        self->report = searcher_run(self->searcher, &request);
}

static bool finish(EngineJob *job, int64_t now_ms)
{
    SearchJob *self = (SearchJob *)job;
    SearchStream *output = self->output;
    int depth = self->report.line_count > 0 ? self->report.lines[0].depth : -1;
    bool goes_on = --self->slices_left > 0 && depth >= 0 && depth < MAX_DEPTH;

    (void)now_ms;
    if (depth > self->depth_sent) {
        free(output->unsent);
        output->unsent = self->format(self);
        self->depth_sent = depth;
    }
    self->limits.movetime_ms = int64_min(2 * self->limits.movetime_ms, LONGEST_SLICE_MS);
    output->search = goes_on ? self : NULL;
    output->stream.finished = !goes_on;
    http_stream_wake(&output->stream);
    return goes_on;
}

static void destroy(EngineJob *job)
{
    SearchJob *self = (SearchJob *)job;

    searcher_destroy(self->searcher);
    game_destroy(self->game);
    free(self);
}

/* ---- Its stream. */

static char *take_unsent(HttpStream *stream)
{
    SearchStream *self = (SearchStream *)stream;
    char *text = self->unsent;

    self->unsent = NULL;
    return text;
}

static void close_stream(HttpStream *stream)
{
    SearchStream *self = (SearchStream *)stream;

    if (self->search)
        job_cancel(&self->search->job);
    free(self->unsent);
    free(self);
}

/* Takes over `plan.game`, which is NULL if there was no memory for it. */
static HttpStream *start(RouteCall *call, SearchJob plan)
{
    bool is_full = job_queue_length(call->api->queue, LANE_ANALYSIS) >=
                   (plan.job.urgent ? 2 * MAX_ANALYSES : MAX_ANALYSES);
    SearchJob *search = malloc(sizeof *search);
    SearchStream *output = malloc(sizeof *output);

    if (is_full || !plan.game || !search || !output) {
        if (is_full)
            HTTP_FAIL(&call->error, HTTP_UNAVAILABLE, "the engine is busy; try again in a moment");
        else
            http_out_of_memory(&call->error);
        game_destroy(plan.game);
        free(search);
        free(output);
        return NULL;
    }
    *output = (SearchStream){{.next = take_unsent, .close = close_stream}, search, NULL};
    *search = plan;
    search->job = (EngineJob){LANE_ANALYSIS, plan.job.urgent, run, finish, .destroy = destroy};
    search->output = output;
    search->depth_sent = -1;
    job_queue_submit(call->api->queue, &search->job);
    return &output->stream;
}

/* ---- The routes. */

static char *format_hint(const SearchJob *self)
{
    Json json = JSON_ROOT();

    position_json_add_move(json, game_position(self->game), self->report.best_move);
    return json_finish(json);
}

HttpResponse route_hint(RouteCall *call)
{
    const WebGame *state = live_game_state(call->live);
    cJSON *body = route_parse_body(call, (const char *[]){NULL});
    bool allowed = body && web_game_allows_hint(state, call->colors, &call->error);

    cJSON_Delete(body);
    if (!allowed)
        return route_failed(call);

    HttpStream *stream =
        start(call, (SearchJob){.job.urgent = true,
                                .game = game_copy(state->game),
                                .format = format_hint,
                                .limits = {.nodes = HINT_NODES, .movetime_ms = HINT_MS},
                                .slices_left = 1});

    if (!stream)
        return route_failed(call);
    return (HttpResponse){.status = HTTP_OK, .content_type = "application/json", .stream = stream};
}

/* From White's side, and in the pawns that a review counts in. */
static void add_score(Json json, Color mover, Score score, const PawnScale *scale)
{
    int value =
        score_is_mate(score) ? score_mate_moves(score) : pawn_scale_centipawns(scale, score);

    json_add_number(json, score_is_mate(score) ? "mate" : "cp", mover == WHITE ? value : -value);
}

static char *format_lines(const SearchJob *self)
{
    const Position *position = game_position(self->game);
    const SearchReport *report = &self->report;
    Json json = JSON_ROOT();
    Json lines = json_add(json, "lines", cJSON_CreateArray());

    json_add_number(json, "depth", report->lines[0].depth);
    for (int i = 0; i < report->line_count; i++) {
        const PvLine *line = &report->lines[i];
        Json entry = json_add(lines, NULL, cJSON_CreateObject());

        add_score(entry, position->side, line->score, self->scale);
        position_json_add_line(entry, "moves", position, line->moves, line->length);
    }
    return json_finish(json);
}

HttpResponse route_lines(RouteCall *call)
{
    cJSON *body = route_parse_body(call, (const char *[]){"fen", NULL});
    Position position;
    bool read = body && position_json_read_fen(body, &position, &call->error.cause);

    cJSON_Delete(body);
    if (!read)
        return route_failed(call);

    HttpStream *stream = start(call, (SearchJob){.game = game_create(&position, VARIANT_CHESS),
                                                 .format = format_lines,
                                                 .scale = &call->api->pawn_scale,
                                                 .limits.movetime_ms = FIRST_SLICE_MS,
                                                 .lines = LINES,
                                                 .slices_left = SLICES});

    return stream ? http_event_response(stream) : route_failed(call);
}

HttpResponse route_review(RouteCall *call)
{
    bool starts = !http_is_read_only(call->request);
    cJSON *body = starts ? route_parse_body(call, (const char *[]){NULL}) : NULL;
    char *json = starts && !body ? NULL
                                 : reviews_get(call->api->reviews, live_game_state(call->live),
                                               starts, &call->error);

    cJSON_Delete(body);
    return json ? http_json_response(HTTP_OK, json) : route_failed(call);
}
