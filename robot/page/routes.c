#include "robot/page/routes.h"

#include "robot/page/actions.h"

enum { JPEG_QUALITY = 70, MAX_RECORD_BYTES = 16 << 20 };

static HttpResponse refuse(HttpStatus status, const char *reason)
{
    HttpError error;

    HTTP_FAIL(&error, status, "%s", reason);
    return http_error_response(&error);
}

static HttpResponse get_state(Exchange *exchange)
{
    Json json = JSON_ROOT();

    json_add(json, "stopped", cJSON_CreateBool(exchange->session->is_stopped));
    json_add_number(json, "stops", exchange->stops);
    if (exchange->table.act)
        json_add(json, "simulated_hand", cJSON_CreateBool(exchange->has_hand));
    pthread_mutex_lock(&exchange->lock);
    json_add_number(json, "version", exchange->version);
    json_add_number(json, "picture", exchange->picture_number);
    snapshot_add_json(json, &exchange->snapshot);
    pthread_mutex_unlock(&exchange->lock);
    return http_json_response(HTTP_OK, json_finish(json));
}

/* It is encoded outside the lock, which the watch on the arm also takes. */
static HttpResponse get_picture(Exchange *exchange)
{
    Image picture = {0};
    TextBuffer jpeg = {0};
    Error error = {"there is no picture"};

    pthread_mutex_lock(&exchange->lock);

    bool exists = exchange->picture.pixels && image_copy(&picture, &exchange->picture, &error);

    pthread_mutex_unlock(&exchange->lock);

    bool is_encoded = exists && image_encode_jpeg(&jpeg, &picture, JPEG_QUALITY, &error);

    image_free(&picture);
    if (is_encoded)
        return (HttpResponse){.status = HTTP_OK,
                              .content_type = "image/jpeg",
                              .body = jpeg.text,
                              .body_size = jpeg.length};
    text_buffer_release(&jpeg);
    return refuse(HTTP_NOT_FOUND, error.message);
}

/* The record is replaced whole after every move, so it can be read at any time. */
static HttpResponse get_pgn(Exchange *exchange)
{
    char path[PATH_SIZE];
    size_t size = 0;

    pthread_mutex_lock(&exchange->lock);
    memcpy(path, exchange->snapshot.record_path, sizeof path);
    pthread_mutex_unlock(&exchange->lock);

    char *text = (char *)file_read_all(path, MAX_RECORD_BYTES, &size, NULL);

    if (!text)
        return refuse(HTTP_NOT_FOUND, "the game has not begun");
    return (HttpResponse){.status = HTTP_OK,
                          .content_type = "application/x-chess-pgn",
                          .body = text,
                          .file_name = "robot-game.pgn"};
}

static HttpResponse post(Exchange *exchange, const PageAction *action, const HttpRequest *request)
{
    HttpError error = {.status = HTTP_BAD_REQUEST};
    cJSON *body = json_parse_object(request->body, request->body_size, action->keys, &error.cause);

    pthread_mutex_lock(&exchange->lock);

    bool is_taken = body && action->take(exchange, body, &error);

    pthread_mutex_unlock(&exchange->lock);
    cJSON_Delete(body);
    return is_taken ? http_json_response(HTTP_ACCEPTED, strdup("{}")) : http_error_response(&error);
}

HttpResponse routes_handle(void *context, const HttpRequest *request)
{
    static const struct {
        const char *name;
        HttpResponse (*get)(Exchange *exchange);
    } resources[] = {{"state", get_state}, {"picture", get_picture}, {"pgn", get_pgn}};
    Exchange *exchange = context;
    Token token = http_bearer_token(request);
    const char *name = request->path + strlen("/api/");
    const PageAction *action = page_action_named(name);

    if (!token_matches(&token, &exchange->secret))
        return refuse(HTTP_FORBIDDEN, "open the whole link that torres-robot printed");
    if (action)
        return strcmp(request->method, "POST") == 0 ? post(exchange, action, request)
                                                    : http_method_not_allowed("POST");
    for (int i = 0; i < LENGTH(resources); i++) {
        if (strcmp(name, resources[i].name) == 0)
            return http_is_read_only(request) ? resources[i].get(exchange)
                                              : http_method_not_allowed("GET, HEAD");
    }
    return refuse(HTTP_NOT_FOUND, "there is no such route");
}

/* Requests cost nothing: one that spent the phone's allowance would lock out its Stop. */
RequestLimits routes_limits(const HttpRequest *request)
{
    (void)request;
    return (RequestLimits){0, DEFAULT_MAX_BODY_BYTES};
}
