/* Runs on the other processor: makes the calls of a tape, and holds the machine to it. It prints
 * `same`, or `differs at STEP got NUMBER`, with the step's offset and the wrong number in hex. */
#include "../tape.h"
#include SYSTEM_HEADER

#include "recording.h"
#include "unit.c"

enum { REPLAY_MAX_VALUES = 64 };

static m0_fsm replay_machine;
static struct m0_context replay_context;
static char replay_bytes[REPLAY_ROOM];
static uint32_t replay_at, replay_step_at;

static void replay_print(const char *text, const uint32_t *number) {
    for (; *text; text++) {
        system_put(*text);
    }
    for (int shift = 28; number && shift >= 0; shift -= 4) {
        if (*number >> shift || shift == 0) {
            system_put("0123456789abcdef"[*number >> shift & 15]);
        }
    }
}

static void replay_require(bool holds, uint32_t got) {
    if (!holds) {
        replay_print("differs at ", &replay_step_at);
        replay_print(" got ", &got);
        replay_print("\n", NULL);
        system_exit();
    }
}

/* ---- Reading the tape ---- */

static uint8_t replay_byte(void) {
    return system_read(&replay_tape[replay_at++]);
}

static uint32_t replay_number(void) {
    uint32_t number = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        number |= (uint32_t)replay_byte() << shift;
    }
    return number;
}

static TapeStep replay_step(void) {
    replay_step_at = replay_at;
    return (TapeStep)replay_byte();
}

/* The game gives no texts. */
static GlueValue replay_value(TapeType *type) {
    *type = (TapeType)replay_byte();
    replay_require(*type != TAPE_TEXT, *type);
    return (GlueValue){.i = (int32_t)replay_number()};
}

static void replay_set_context(void) {
    char *cell = (char *)&replay_context;
    for (uint32_t left = replay_number(); left > 0; left--, cell += sizeof(int32_t)) {
        TapeType type;
        GlueValue value = replay_value(&type);
        if (type == TAPE_BOOL) {
            *(bool *)cell = value.i;
        } else {
            t2_copy(cell, &value.i, sizeof value.i);
        }
    }
}

/* ---- Comparing ---- */

static void replay_expect_number(uint32_t got) {
    replay_require(replay_number() == got, got);
}

static bool replay_is_nan(uint32_t bits) {
    return (bits & 0x7FFFFFFF) > 0x7F800000;
}

/* Processors differ in a NaN's bits. */
static void replay_expect_value(GlueValue got) {
    TapeType type = (TapeType)replay_byte();
    if (type == TAPE_TEXT) {
        do {
            replay_require(replay_byte() == (uint8_t)*got.s, (uint8_t)*got.s);
        } while (*got.s++);
        return;
    }
    uint32_t bits = (uint32_t)got.i;
    uint32_t wanted = replay_number();
    replay_require(bits == wanted ||
                       (type == TAPE_FLOAT && replay_is_nan(bits) && replay_is_nan(wanted)),
                   bits);
}

static void replay_expect_context(void) {
    const char *cell = (const char *)&replay_context;
    for (uint32_t left = replay_number(); left > 0; left--, cell += sizeof(int32_t)) {
        GlueValue value;
        if (system_read(&replay_tape[replay_at]) == TAPE_BOOL) {
            value.i = *(const bool *)cell;
        } else {
            t2_copy(&value.i, cell, sizeof value.i);
        }
        replay_expect_value(value);
    }
}

static void replay_expect_bytes(size_t size) {
    replay_expect_number((uint32_t)size);
    for (size_t i = 0; i < size; i++) {
        replay_require(replay_byte() == (uint8_t)replay_bytes[i],
                       (uint32_t)i << 8 | (uint8_t)replay_bytes[i]);
    }
}

static void replay_expect_return(t2_status status) {
    replay_require(replay_step() == TAPE_RETURN, status);
    replay_expect_context();
    replay_expect_number(status);
}

/* ---- Calls, both ways ---- */

static void replay_call(void) {
    GlueValue values[REPLAY_MAX_VALUES];
    replay_set_context();
    int kind = (int)replay_number();
    uint32_t count = replay_number();
    replay_require(count <= REPLAY_MAX_VALUES, count);
    for (uint32_t i = 0; i < count; i++) {
        TapeType type;
        values[i] = replay_value(&type);
    }
    replay_expect_return(glue_machines->call(&replay_machine, &replay_context, kind, values));
}

static void replay_again(uint32_t call_at) {
    uint32_t count = replay_number();
    uint32_t next = replay_at;
    for (; count > 0; count--) {
        replay_at = call_at;
        replay_call();
    }
    replay_at = next;
}

static void replay_load(void) {
    replay_set_context();
    size_t size = (size_t)replay_number();
    for (size_t i = 0; i < size; i++) {
        replay_bytes[i] = (char)replay_byte();
    }
    replay_expect_return(glue_machines->load(&replay_machine, &replay_context, replay_bytes, size));
}

static GlueValue replay_function(void *self, void *context, int index, const GlueValue *values) {
    (void)self;
    replay_require(replay_step() == TAPE_FUNCTION && context == &replay_context, (uint32_t)index);
    replay_expect_context();
    replay_expect_number((uint32_t)index);
    for (uint32_t left = replay_number(); left > 0; left--) {
        replay_expect_value(*values++);
    }
    while (replay_step() == TAPE_CALL) {
        replay_call();
    }
    replay_set_context();
    TapeType type;
    return replay_value(&type);
}

int main(void) {
    glue_host.context = &replay_context;
    glue_host.call = replay_function;
    uint32_t call_at = 0;
    for (;;) {
        switch (replay_step()) {
        case TAPE_CALL:
            call_at = replay_at;
            replay_call();
            break;
        case TAPE_AGAIN: replay_again(call_at); break;
        case TAPE_LOAD: replay_load(); break;
        case TAPE_STACK:
            replay_expect_bytes(
                glue_machines->stack_text(&replay_machine, replay_bytes, REPLAY_ROOM));
            break;
        case TAPE_SAVE:
            replay_expect_bytes(glue_machines->save(&replay_machine, replay_bytes, REPLAY_ROOM));
            break;
        case TAPE_END:
            replay_print("same\n", NULL);
            system_exit();
            break;
        case TAPE_ANSWER:
        case TAPE_FUNCTION:
        case TAPE_RETURN: replay_require(false, 0); break;
        }
    }
}
