#include "guard.h"

#include <arpa/inet.h>
#include <string.h>
#include <strings.h>

typedef enum address_kind { ADDRESS_NONE, ADDRESS_LOOPBACK, ADDRESS_OTHER } address_kind;

static address_kind kind_of(const char *address) {
    uint8_t four[4];
    struct in6_addr six;
    if (inet_pton(AF_INET, address, four) == 1) return four[0] == 127 ? ADDRESS_LOOPBACK : ADDRESS_OTHER;
    if (inet_pton(AF_INET6, address, &six) != 1) return ADDRESS_NONE;
    return IN6_IS_ADDR_LOOPBACK(&six) ? ADDRESS_LOOPBACK : ADDRESS_OTHER;
}

static bool is_good_token(const char *token) {
    enum { LEAST_LENGTH = 16 };
    size_t length = strspn(token, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.~");
    return length >= LEAST_LENGTH && !token[length];
}

bool guard_check_options(const server_options *options, mw_error *error) {
    address_kind kind = kind_of(options->address);
    const char *fault = NULL;
    if (kind == ADDRESS_NONE)
        fault = "--host takes a numeric address of this machine, such as 127.0.0.1 or 0.0.0.0";
    else if (options->token && !is_good_token(options->token))
        fault = "a token is at least 16 letters, digits or -_.~; \"openssl rand -hex 16\" makes one";
    else if (!options->token && (kind == ADDRESS_OTHER || options->host_count > 0))
        fault = "other machines could then read and write the folder, so this needs a token; set MAPWRIGHT_TOKEN "
                "or give --token";
    if (!fault) return true;
    error->status = MW_ERROR_USAGE;
    (void)snprintf(error->message, sizeof error->message, "%s", fault);
    return false;
}

/* A site can point its own name at this machine, but cannot make a browser give a number or "localhost" for it. */
static bool is_our_host(const server_options *options, const char *host) {
    bool has_brackets = host[0] == '[';
    size_t length = strcspn(host + has_brackets, has_brackets ? "]" : ":");
    const char *port = host + has_brackets + length;
    TRY(!has_brackets || *port++ == ']');
    TRY(!*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]));
    char name[256];
    TRY(snprintf(name, sizeof name, "%.*s", (int)length, host + has_brackets) < (int)sizeof name);
    for (size_t i = 0; i < options->host_count; i++)
        if (strcasecmp(name, options->hosts[i]) == 0) return true;
    address_kind kind = kind_of(name);
    return strcasecmp(name, "localhost") == 0 || kind == ADDRESS_LOOPBACK ||
           (kind == ADDRESS_OTHER && options->token);
}

bool guard_check_site(const server_options *options, exchange *exchange) {
    const char *host = exchange_header(exchange, "Host"), *origin = exchange_header(exchange, "Origin");
    if (!is_our_host(options, host))
        return refuse(exchange, PROBLEM_FORBIDDEN,
                      "the Host \"%.100s\" is not this server's; use its address, or serve with --allow-host",
                      host);
    const char *site = strstr(origin, "://");
    return !*origin || (site && strcasecmp(site + 3, host) == 0) ||
           refuse(exchange, PROBLEM_FORBIDDEN, "pages from \"%.100s\" may not use this server", origin);
}

/* In a time that does not tell how much of it is right. */
static bool is_token(const char *given, const char *token) {
    size_t length = strlen(given), wanted = strlen(token), difference = length ^ wanted;
    for (size_t i = 0; i < length; i++) difference |= (uint8_t)(given[i] ^ token[i % wanted]);
    return difference == 0;
}

bool guard_check_token(const server_options *options, exchange *exchange) {
    static const char scheme[] = "Bearer ";
    const char *given = exchange_header(exchange, "Authorization");
    return !options->token ||
           (strncasecmp(given, scheme, strlen(scheme)) == 0 && is_token(given + strlen(scheme), options->token)) ||
           refuse(exchange, PROBLEM_TOKEN,
                  "this needs the server's token: send \"Authorization: Bearer TOKEN\", or open /#token=TOKEN");
}
