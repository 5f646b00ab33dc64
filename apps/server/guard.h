/* Who may use the service. */
#ifndef SERVER_GUARD_H
#define SERVER_GUARD_H

#include "exchange.h"
#include "server.h"

/* Refuses options that would open the folder to other machines without a token. */
bool guard_check_options(const server_options *options, mw_error *error);

/* Refuses what a page of another site could make a browser send. */
bool guard_check_site(const server_options *options, exchange *exchange);

bool guard_check_token(const server_options *options, exchange *exchange);

#endif
