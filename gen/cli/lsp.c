/* t2gen lsp: the language server's host. It carries bytes, lists folders, and runs each check in a
 * process of its own, which can be killed and whose crash costs only its findings. */
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/lsp_system.h"
#include "cli/system.h"

#include <dirent.h>
#include <string.h>

/* MOST_ENTRIES ends the search of a folder that holds a whole disk. */
enum { MOST_ENTRIES = 200000, CHUNK_BYTES = 64 * 1024, MOST_CHUNKS_AT_ONCE = 64, CLIENT_INPUT = 0 };

typedef struct Session {
    Arena *arena;
    Worker worker;
    Arena result_arena;
    Text result; /* so far */
} Session;

/* A pipe or a device would hold the server up, and might be its own input. */
static FileContents read_plain_file(void *context, Arena *arena, const char *path) {
    (void)context;
    if (system_file_kind(path) == FILE_SPECIAL) {
        return (FileContents){.problem = "it is no plain file"};
    }
    return file_reader.read(file_reader.context, arena, path);
}

static const FileReader plain_file_reader = {.read = read_plain_file};

static void send_to_client(void *self, const char *bytes, size_t size) {
    (void)self;
    fwrite(bytes, 1, size, stdout);
    fflush(stdout);
}

typedef struct Folder {
    const char *path;
    uint32_t depth;
} Folder;

/* Breadth first, so that what the limit leaves out lies deepest. A link to a folder that has been
 * seen is not followed. */
static SpecPaths list_specs(void *self, Arena *arena, const char *top, uint32_t depth) {
    (void)self;
    SpecPaths specs = {0};
    Map seen = {0};
    VEC(Folder) folders = {0};
    VEC_PUSH(arena, folders, (Folder){top, depth});
    for (uint32_t i = 0, entries = 0; i < folders.count && entries < MOST_ENTRIES; i++) {
        Folder folder = folders.items[i];
        const char *real = system_real_path(arena, folder.path);
        bool is_new = false;
        if (real) {
            map_add(arena, &seen, real, strlen(real), &is_new);
        }
        DIR *listing = is_new ? opendir(folder.path) : NULL;
        if (!listing) {
            continue;
        }
        for (const struct dirent *entry; entries++ < MOST_ENTRIES && (entry = readdir(listing));) {
            const char *name = entry->d_name;
            const char *extension = strrchr(name, '.');
            if (name[0] == '.' || strcmp(name, "node_modules") == 0) {
                continue;
            }
            const char *path = arena_printf(arena, "%s/%s", folder.path, name);
            if (extension && strcmp(extension, ".fsm") == 0) {
                VEC_PUSH(arena, specs, path);
            } else if (folder.depth > 0 && system_file_kind(path) == FILE_FOLDER) {
                VEC_PUSH(arena, folders, (Folder){path, folder.depth - 1});
            }
        }
        closedir(listing);
    }
    return specs;
}

static bool start_check(void *self, const char *job) {
    Session *session = self;
    arena_free(&session->result_arena);
    session->result_arena = arena_scratch(session->arena);
    session->result = (Text){.arena = &session->result_arena};
    return worker_start(&session->worker, session->arena, &plain_file_reader, job);
}

static void stop_check(void *self) {
    worker_stop(&((Session *)self)->worker);
}

/* Waits, and then hands the server all that is ready. Returns false once the client has gone. */
static bool pass_input(Session *session, LspServer *server, char *chunk) {
    for (int i = 0; i < MOST_CHUNKS_AT_ONCE; i++) {
        Readiness ready = await_input(&session->worker, i == 0);
        if (ready == READY_NEITHER) {
            break;
        }
        bool is_client = ready == READY_CLIENT;
        size_t size =
            read_some(is_client ? CLIENT_INPUT : session->worker.output, chunk, CHUNK_BYTES);
        if (is_client && size == 0) {
            return false;
        }
        if (is_client) {
            lsp_receive(server, chunk, size);
        } else if (size > 0) {
            text_add_bytes(&session->result, chunk, size);
        } else {
            worker_stop(&session->worker);
            lsp_finish_check(server, text_string(&session->result));
        }
    }
    return true;
}

static ExitStatus work_for_server(Arena *arena) {
    Text job = {.arena = arena};
    char *chunk = ARENA_ARRAY(arena, char, CHUNK_BYTES);
    for (size_t size; (size = read_some(CLIENT_INPUT, chunk, CHUNK_BYTES)) > 0;) {
        text_add_bytes(&job, chunk, size);
    }
    const char *result = lsp_run_check(arena, &plain_file_reader, text_string(&job));
    if (!result) {
        console_error("'--worker' takes its input from 't2gen lsp'");
        return STATUS_TROUBLE;
    }
    fputs(result, stdout);
    return STATUS_OK;
}

ExitStatus command_lsp(Arena *arena, const Options *options) {
    if (options->is_worker) {
        return work_for_server(arena);
    }
    if (system_is_terminal(stdin)) {
        fputs("t2gen: note: 'lsp' is for an editor to start; it now waits for one\n", stderr);
        fflush(stderr);
    }
    Session session = {.arena = arena};
    LspHost host = {&session,   &plain_file_reader, options->warnings, send_to_client,
                    list_specs, start_check,        stop_check};
    LspServer *server = lsp_new(arena, &host);
    char *chunk = ARENA_ARRAY(arena, char, CHUNK_BYTES);
    LspStatus status = LSP_SERVING;
    while (status == LSP_SERVING) {
        bool is_connected = pass_input(&session, server, chunk);
        status = lsp_work(server);
        if (status == LSP_SERVING && (!is_connected || ferror(stdout))) {
            status = lsp_hang_up(server);
        }
    }
    lsp_free(server);
    arena_free(&session.result_arena);
    return status == LSP_EXITED ? STATUS_OK : STATUS_REJECTED;
}
