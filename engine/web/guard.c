#include "engine/web/guard.h"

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

/* A proxy in front may speak HTTPS, so the scheme is not compared. */
static bool comes_from_our_page(const Request *request)
{
    const char *scheme_end = request->origin ? strstr(request->origin, "://") : NULL;

    if (request->fetch_site && strcmp(request->fetch_site, "same-origin") != 0)
        return false;
    return !request->origin || (scheme_end && strcasecmp(scheme_end + 3, request->host) == 0);
}

static bool is_json(const char *content_type)
{
    return content_type && word_is_any_case((Word){content_type, (int)strcspn(content_type, "; ")},
                                            "application/json");
}

bool guard_admits(const Request *request, const TextList *names, Refusal *refusal)
{
    if (!request->host)
        return REFUSE(refusal, HTTP_BAD_REQUEST, "the request has no Host header");
    if (!names_this_server(request->host, names))
        return REFUSE(refusal, HTTP_FORBIDDEN,
                      "this server is not known as '%.80s'; --host gives it another name",
                      request->host);
    if (request_only_reads(request))
        return true;
    if (!comes_from_our_page(request))
        return REFUSE(refusal, HTTP_FORBIDDEN, "another site's page may not play here");
    return is_json(request->content_type) ||
           REFUSE(refusal, HTTP_WRONG_TYPE, "the body must be application/json");
}
