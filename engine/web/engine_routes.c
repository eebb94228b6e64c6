/* The routes whose answer is a search: a hint, and the analysis board's best lines. */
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

typedef struct Analysis Analysis;

typedef struct AnalysisStream {
    HttpStream stream;
    Analysis *analysis; /* NULL once it has finished. */
    char *unsent;
} AnalysisStream;

struct Analysis {
    Job job;
    AnalysisStream *output;
    Game *game;
    char *(*format)(const Position *position, const SearchReport *report);
    Limits limits;
    int lines, slices_left, depth_sent;
    Searcher *searcher;
    SearchReport report;
};

/* ---- The job. */

static void run(Job *job)
{
    Analysis *self = (Analysis *)job;
    SearchRequest request = search_request_for(self->game, self->limits);

    request.lines = self->lines;
    request.signals = &job->signals;
    if (!self->searcher)
        self->searcher = searcher_create(HASH_MB, NULL);
    if (self->searcher)
        self->report = searcher_run(self->searcher, &request);
}

static bool finish(Job *job, int64_t now_ms)
{
    Analysis *self = (Analysis *)job;
    AnalysisStream *output = self->output;
    int depth = self->report.line_count > 0 ? self->report.lines[0].depth : -1;
    bool goes_on = --self->slices_left > 0 && depth >= 0 && depth < MAX_DEPTH;

    (void)now_ms;
    if (depth > self->depth_sent) {
        free(output->unsent);
        output->unsent = self->format(game_position(self->game), &self->report);
        self->depth_sent = depth;
    }
    self->limits.movetime_ms = int64_min(2 * self->limits.movetime_ms, LONGEST_SLICE_MS);
    output->analysis = goes_on ? self : NULL;
    output->stream.finished = !goes_on;
    http_stream_wake(&output->stream);
    return goes_on;
}

static void destroy(Job *job)
{
    Analysis *self = (Analysis *)job;

    searcher_destroy(self->searcher);
    game_destroy(self->game);
    free(self);
}

/* ---- Its stream. */

static char *take_unsent(HttpStream *stream)
{
    AnalysisStream *self = (AnalysisStream *)stream;
    char *text = self->unsent;

    self->unsent = NULL;
    return text;
}

static void close_stream(HttpStream *stream)
{
    AnalysisStream *self = (AnalysisStream *)stream;

    if (self->analysis)
        job_cancel(&self->analysis->job);
    free(self->unsent);
    free(self);
}

/* Takes over `plan.game`, which is NULL if there was no memory for it. */
static HttpStream *start(RouteCall *call, Analysis plan)
{
    bool is_full = job_queue_length(call->api->queue, LANE_ANALYSIS) >=
                   (plan.job.urgent ? 2 * MAX_ANALYSES : MAX_ANALYSES);
    Analysis *analysis = malloc(sizeof *analysis);
    AnalysisStream *output = malloc(sizeof *output);

    if (is_full || !plan.game || !analysis || !output) {
        if (is_full)
            HTTP_FAIL(&call->error, HTTP_UNAVAILABLE, "the engine is busy; try again in a moment");
        else
            http_out_of_memory(&call->error);
        game_destroy(plan.game);
        free(analysis);
        free(output);
        return NULL;
    }
    *output = (AnalysisStream){{.next = take_unsent, .close = close_stream}, analysis, NULL};
    *analysis = plan;
    analysis->job = (Job){LANE_ANALYSIS, plan.job.urgent, run, finish, .destroy = destroy};
    analysis->output = output;
    analysis->depth_sent = -1;
    job_queue_submit(call->api->queue, &analysis->job);
    return &output->stream;
}

/* ---- The routes. */

static char *format_hint(const Position *position, const SearchReport *report)
{
    Json json = JSON_ROOT();

    position_json_add_move(json, position, report->best_move);
    return json_finish(json);
}

HttpResponse route_hint(RouteCall *call)
{
    const WebGame *state = live_game_state(call->live);
    cJSON *body = json_parse_object(call->request->body, call->request->body_size,
                                    (const char *[]){NULL}, &call->error.cause);
    bool allowed = body && web_game_allows_hint(state, call->colors, &call->error);

    cJSON_Delete(body);
    if (!allowed)
        return route_failed(call);

    HttpStream *stream =
        start(call, (Analysis){.job.urgent = true,
                               .game = game_copy(state->game),
                               .format = format_hint,
                               .limits = {.nodes = HINT_NODES, .movetime_ms = HINT_MS},
                               .slices_left = 1});

    if (!stream)
        return route_failed(call);
    return (HttpResponse){.status = HTTP_OK, .content_type = "application/json", .stream = stream};
}

static char *format_lines(const Position *position, const SearchReport *report)
{
    Json json = JSON_ROOT();
    Json lines = json_add(json, "lines", cJSON_CreateArray());

    json_add_number(json, "depth", report->lines[0].depth);
    for (int i = 0; i < report->line_count; i++) {
        const PvLine *line = &report->lines[i];
        Json entry = json_add(lines, NULL, cJSON_CreateObject());

        position_json_add_score(entry, position->side, line->score, report->wdl_model);
        position_json_add_line(entry, "moves", position, line->moves, line->length);
    }
    return json_finish(json);
}

HttpResponse route_lines(RouteCall *call)
{
    cJSON *body = json_parse_object(call->request->body, call->request->body_size,
                                    (const char *[]){"fen", NULL}, &call->error.cause);
    Position position;
    bool read = body && position_json_read_fen(body, &position, &call->error.cause);

    cJSON_Delete(body);
    if (!read)
        return route_failed(call);

    HttpStream *stream = start(call, (Analysis){.game = game_create(&position, VARIANT_CHESS),
                                                .format = format_lines,
                                                .limits.movetime_ms = FIRST_SLICE_MS,
                                                .lines = LINES,
                                                .slices_left = SLICES});

    return stream ? http_event_response(stream) : route_failed(call);
}
