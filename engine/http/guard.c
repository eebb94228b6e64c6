#include "engine/http/guard.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <strings.h>

#include "board/base/text.h"

static bool is_address(int family, Word word)
{
    char text[INET6_ADDRSTRLEN];
    struct in6_addr address;

    return snprintf(text, sizeof text, "%.*s", word.length, word.start) < (int)sizeof text &&
           inet_pton(family, text, &address) == 1;
}

static bool names_this_server(const char *host, const TextList *names)
{
    if (host[0] == '[')
        return is_address(AF_INET6, (Word){host + 1, (int)strcspn(host + 1, "]")});

    Word name = {host, (int)strcspn(host, ":")};

    for (int i = 0; i < names->count; i++) {
        if (word_is_any_case(name, names->items[i]))
            return true;
    }
    return word_is_any_case(name, "localhost") || is_address(AF_INET, name);
}

/* A proxy in front may speak HTTPS, and may drop the port from Host. Neither is then compared. */
static bool origin_matches(const char *origin, const char *host)
{
    const char *scheme_end = strstr(origin, "://");
    size_t length = strlen(host);

    if (!scheme_end || strncasecmp(scheme_end + 3, host, length) != 0)
        return false;

    const char *rest = scheme_end + 3 + length;

    return *rest == '\0' || *rest == ':';
}

static bool is_same_origin(const HttpRequest *request)
{
    if (request->fetch_site && strcmp(request->fetch_site, "same-origin") != 0)
        return false;
    return !request->origin || origin_matches(request->origin, request->host);
}

static bool is_json(const char *content_type)
{
    return content_type && word_is_any_case((Word){content_type, (int)strcspn(content_type, "; ")},
                                            "application/json");
}

bool guard_allows(const HttpRequest *request, const TextList *names, HttpError *error)
{
    if (!request->host)
        return HTTP_FAIL(error, HTTP_BAD_REQUEST, "the request has no Host header");
    if (!names_this_server(request->host, names))
        return HTTP_FAIL(error, HTTP_FORBIDDEN,
                         "this server is not known as '%.80s'; --host gives it another name",
                         request->host);
    if (http_is_read_only(request))
        return true;
    if (!is_same_origin(request))
        return HTTP_FAIL(error, HTTP_FORBIDDEN, "another site's page may not post here");
    return is_json(request->content_type) ||
           HTTP_FAIL(error, HTTP_UNSUPPORTED_MEDIA_TYPE, "the body must be application/json");
}
