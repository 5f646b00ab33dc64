#include "peer.h"

#include <errno.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

typedef struct end {
    char address[64];
    int port;
} end;

static bool find_end(int socket, bool is_own, end *end) {
    struct sockaddr_storage storage;
    struct sockaddr *name = (struct sockaddr *)&storage;
    socklen_t size = sizeof storage;
    char port[8];
    if ((is_own ? getsockname(socket, name, &size) : getpeername(socket, name, &size)) != 0 ||
        getnameinfo(name, size, end->address, sizeof end->address, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return false;
    end->port = (int)strtol(port, NULL, 10);
    return true;
}

int peer_find_socket(const char *address, int port, int own_port) {
    enum { MOST_DESCRIPTORS = 4096 };
    for (int socket = 0; socket < MOST_DESCRIPTORS; socket++) {
        end far, near;
        if (find_end(socket, false, &far) && far.port == port && strcmp(far.address, address) == 0 &&
            find_end(socket, true, &near) && near.port == own_port)
            return socket;
    }
    return -1;
}

bool peer_has_left(int socket) {
    char byte;
    ssize_t count = recv(socket, &byte, 1, MSG_PEEK | MSG_DONTWAIT);
    return count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
}
