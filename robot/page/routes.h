/* The page's API, on the server's thread. docs/robot-phone.md lists the routes. */
#pragma once

#include "robot/page/exchange.h"

/* For an HttpSite, with an Exchange as the context. */
HttpResponse routes_handle(void *context, const HttpRequest *request);
RequestLimits routes_limits(const HttpRequest *request);
