/* Tells the requests of our own pages from those that another site's page has caused. */
#pragma once

#include "board/base/command.h"
#include "engine/http/request.h"

/*
 * Every request must name this server: as an address, as localhost, or by one of `names`. A site
 * that points its own name at our address is thus refused. One that could change something must
 * also come from our origin, if a browser sent it, and be JSON, which no form can send.
 */
bool guard_allows(const HttpRequest *request, const TextList *names, HttpError *error);
