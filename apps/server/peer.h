/* Tells whether a client has hung up. CivetWeb does not, and keeps its sockets to itself, so the one for a request
 * is found among the process's by its two ends. */
#ifndef SERVER_PEER_H
#define SERVER_PEER_H

#include <stdbool.h>

/* -1 if there is none. */
int peer_find_socket(const char *address, int port, int own_port);

bool peer_has_left(int socket);

#endif
