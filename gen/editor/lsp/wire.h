/* The base protocol: each message is a header with its Content-Length, an empty line, and JSON. */
#ifndef T2GEN_EDITOR_LSP_WIRE_H
#define T2GEN_EDITOR_LSP_WIRE_H

#include "editor/lsp/json.h"
#include "editor/lsp/server.h"

typedef enum ErrorCode {
    NO_FAILURE = 0,
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    SERVER_NOT_INITIALIZED = -32002,
    REQUEST_CANCELLED = -32800,
    REQUEST_FAILED = -32803
} ErrorCode;

/* What has arrived and has not been taken. `bytes` lives in `arena`. */
typedef struct Inbox {
    Arena arena;
    Text bytes;
    uint64_t to_skip; /* what is left of a message that is too long */
} Inbox;

typedef struct Incoming {
    json_t *message;     /* the taker owns it */
    const char *problem; /* if there is none */
} Incoming;

typedef VEC(Incoming) Incomings;

/* Takes every message that is whole. */
Incomings wire_take(Arena *arena, Inbox *inbox);

/* It takes the reference. */
void wire_send(Arena *arena, const LspHost *host, json_t *message);
void wire_notify(Arena *arena, const LspHost *host, const char *method, json_t *params);

#endif
