#include "processors/record.h"

#include "processors/tape.h"
#include "save/save.h"
#include "support/compiled_glue.h"

#include <string.h>

/* It stands between the player and the simulator: a target to the one, and a game to the other. */
typedef struct Recorder {
    Arena *arena;
    Sim *sim;
    const SaveTables *tables;
    const SimGame *game; /* the player's */
    bool has_refused_save;
    bool is_in_call;
    size_t call_at, call_size; /* the last outer call on the tape */
    size_t call_end;           /* with the TAPE_AGAIN after it */
    uint32_t repeats;
    Recording recording;
} Recorder;

/* ---- Writing ---- */

static void put_number(Recorder *recorder, uint32_t number) {
    for (int shift = 0; shift < 32; shift += 8) {
        text_add_char(&recorder->recording.tape, (char)(number >> shift));
    }
}

static void put_bytes(Recorder *recorder, const void *bytes, size_t size) {
    Recording *recording = &recorder->recording;
    put_number(recorder, (uint32_t)size);
    text_add_bytes(&recording->tape, bytes, size);
    recording->room = size > recording->room ? size : recording->room;
}

static void put_value(Recorder *recorder, const IrType *type, IrValue value) {
    Text *tape = &recorder->recording.tape;
    if (type == &ir_string) {
        const char *text = recorder->sim->machine->strings.items[value.i];
        text_add_char(tape, TAPE_TEXT);
        text_add_bytes(tape, text, strlen(text) + 1);
        return;
    }
    text_add_char(tape, (char)(type == &ir_float  ? TAPE_FLOAT
                               : type == &ir_bool ? TAPE_BOOL
                                                  : TAPE_INT));
    put_number(recorder, (uint32_t)value.i);
}

static void put_list(Recorder *recorder, IrParams params, const IrValue *values) {
    put_number(recorder, params.count);
    for (uint32_t i = 0; i < params.count; i++) {
        put_value(recorder, params.items[i].type, values[i]);
    }
}

static void put_step(Recorder *recorder, TapeStep step, const char *what, const char *detail) {
    Recording *recording = &recorder->recording;
    text_printf(&recording->steps, "%zx %s %s\n", recording->tape.length, what, detail);
    text_add_char(&recording->tape, (char)step);
}

static void put_context(Recorder *recorder) {
    IrVars externals = recorder->sim->machine->externals;
    put_number(recorder, externals.count);
    for (uint32_t i = 0; i < externals.count; i++) {
        put_value(recorder, externals.items[i]->type,
                  recorder->game->read(recorder->game->self, externals.items[i]));
    }
}

static t2_status put_return(Recorder *recorder, t2_status status) {
    put_step(recorder, TAPE_RETURN, "return", t2_status_name(status));
    put_context(recorder);
    put_number(recorder, status);
    return status;
}

/* ---- The simulator's game ---- */

static IrValue call_function(void *self, const IrGameFunction *function, const IrValue *arguments) {
    Recorder *recorder = self;
    put_step(recorder, TAPE_FUNCTION, "call", function->name.text);
    put_context(recorder);
    put_number(recorder, function->index);
    put_list(recorder, function->params, arguments);
    IrValue answer = recorder->game->call(recorder->game->self, function, arguments);
    put_step(recorder, TAPE_ANSWER, "answer of", function->name.text);
    put_context(recorder);
    put_value(recorder, function->result ? function->result : &ir_int, answer);
    return answer;
}

static IrValue read_field(void *self, const IrVar *external) {
    const SimGame *game = ((Recorder *)self)->game;
    return game->read(game->self, external);
}

static void write_field(void *self, const IrVar *field, IrValue value) {
    const SimGame *game = ((Recorder *)self)->game;
    game->write(game->self, field, value);
}

/* ---- The player's target ---- */

static void put_call(Recorder *recorder, const char *name, uint32_t kind) {
    put_step(recorder, TAPE_CALL, ">", name);
    put_context(recorder);
    put_number(recorder, kind);
}

static t2_status put_whole_call(Recorder *recorder, const SimCall *call) {
    IrParam dt = {"dt", &ir_float};
    IrParams params = {0};
    const IrValue *values = &(IrValue){.f = call->dt};
    switch (call->kind) {
    case SIM_INIT: put_call(recorder, "init", GLUE_INIT); break;
    case SIM_DRAW: put_call(recorder, "draw", GLUE_DRAW); break;
    case SIM_STOP: put_call(recorder, "stop", GLUE_STOP); break;
    case SIM_RESTART: put_call(recorder, "restart", GLUE_RESTART); break;
    case SIM_TICK:
        put_call(recorder, "tick", GLUE_TICK);
        params = (IrParams){.items = &dt, .count = 1};
        break;
    case SIM_SEND:
        put_call(recorder, call->event->name.text, GLUE_SEND + call->event->index);
        params = call->event->params;
        values = call->arguments;
        break;
    }
    put_list(recorder, params, values);
    return put_return(recorder, sim_call(recorder->sim, call));
}

/* Replaces the outer call at `start` by a count if it is like the one just before. A small
 * processor has no room for the ticks of a long wait. */
static void fold_repeat(Recorder *recorder, size_t start, size_t steps_length) {
    Text *tape = &recorder->recording.tape;
    size_t size = tape->length - start;
    if (start == recorder->call_end && size == recorder->call_size &&
        memcmp(tape->bytes + recorder->call_at, tape->bytes + start, size) == 0) {
        text_truncate(&recorder->recording.steps, steps_length);
        text_truncate(tape, recorder->call_at + size);
        text_add_char(tape, TAPE_AGAIN);
        put_number(recorder, ++recorder->repeats);
    } else {
        recorder->call_at = start;
        recorder->call_size = size;
        recorder->repeats = 0;
    }
    recorder->call_end = tape->length;
}

static t2_status call_machine(void *self, const SimGame *game, const SimCall *call) {
    Recorder *recorder = self;
    if (recorder->is_in_call) {
        return put_whole_call(recorder, call);
    }
    size_t start = recorder->recording.tape.length;
    size_t steps_length = recorder->recording.steps.length;
    recorder->game = game;
    recorder->is_in_call = true;
    t2_status status = put_whole_call(recorder, call);
    recorder->is_in_call = false;
    fold_repeat(recorder, start, steps_length);
    return status;
}

static const char *stack_text(void *self) {
    Recorder *recorder = self;
    Text text = {.arena = recorder->arena};
    VEC_EACH (const SimFrame, frame, recorder->sim->state.stack.frames) {
        trace_write_frame(&text, frame->state, frame->has_begun);
    }
    put_step(recorder, TAPE_STACK, "=", text_string(&text));
    put_bytes(recorder, text_string(&text), text.length);
    return text_string(&text);
}

static Text save_machine(void *self, Arena *arena) {
    Recorder *recorder = self;
    Text bytes = sim_save(arena, recorder->tables, recorder->sim);
    recorder->recording.uses_saves = true;
    put_step(recorder, TAPE_SAVE, ">", "save");
    put_bytes(recorder, bytes.bytes, bytes.length);
    return bytes;
}

static t2_status load_machine(void *self, const SimGame *game, const void *bytes, size_t size) {
    Recorder *recorder = self;
    recorder->game = game;
    recorder->recording.uses_saves = true;
    put_step(recorder, TAPE_LOAD, ">", "load");
    put_context(recorder);
    put_bytes(recorder, bytes, size);
    recorder->is_in_call = true;
    t2_status status = sim_load(recorder->tables, recorder->sim, bytes, size, NULL);
    recorder->is_in_call = false;
    recorder->has_refused_save = status == T2_BAD_SAVE;
    return put_return(recorder, status);
}

static bool write_no_file(void *self, const char *path, const Text *bytes) {
    (void)self;
    (void)path;
    (void)bytes;
    return true;
}

static void drop_lines(void *self, const char *lines) {
    (void)self;
    (void)lines;
}

Recording record(Arena *arena, CompiledSpec spec, const char *script) {
    Recorder recorder = {.arena = arena,
                         .tables = save_tables_new(arena, spec.machine),
                         .recording = {.tape.arena = arena, .steps.arena = arena}};
    recorder.sim = sim_new(arena, spec.machine,
                           (SimGame){&recorder, call_function, read_field, write_field, NULL});
    recorder.sim->capacity = spec.depth;
    PlayTarget target = {&recorder, call_machine, stack_text, save_machine, load_machine};
    PlayFiles files = {.reader = &disk_reader, .write = write_no_file};
    /* The player asks for the stack only if there is a trace. */
    PlayOptions options = {.trace.write = drop_lines, .target = &target, .files = &files};
    PlayEnding ending = play_text(arena, spec.machine, script, options).ending;
    put_step(&recorder, TAPE_END, "the", "end");
    recorder.recording.is_whole =
        !recorder.sim->halt && (ending == PLAY_FINE || recorder.has_refused_save);
    return recorder.recording;
}
