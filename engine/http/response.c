#include "engine/http/response.h"

#include "engine/http/json.h"

HttpResponse http_json_response(HttpStatus status, char *body)
{
    return (HttpResponse){.status = status, .content_type = "application/json", .body = body};
}

HttpResponse http_event_response(HttpStream *stream)
{
    stream->is_events = true;
    return (HttpResponse){.status = HTTP_OK, .content_type = "text/event-stream", .stream = stream};
}

HttpResponse http_error_response(const HttpError *error)
{
    Json json = JSON_ROOT();

    json_add_text(json, "error", error->cause.message);
    return http_json_response(error->status, json_finish(json));
}

HttpResponse http_method_not_allowed(const char *allow)
{
    HttpError error;

    HTTP_FAIL(&error, HTTP_METHOD_NOT_ALLOWED, "this route takes only %s", allow);

    HttpResponse response = http_error_response(&error);

    response.allow = allow;
    return response;
}
