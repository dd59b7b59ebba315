#include "ir/value_text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { SHORT_DIGITS = 6 };

/* With `is_exact`, as few digits beyond the usual as give the same float again. */
static void write_float(Text *text, float value, bool is_exact) {
    if (!isfinite(value)) {
        text_add(text, isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
        return;
    }
    size_t start = text->length;
    for (int digits = SHORT_DIGITS; digits <= FLT_DECIMAL_DIG; digits++) {
        text_truncate(text, start);
        text_printf(text, "%.*g", digits, (double)value);
        if (!is_exact || strtof(text_string(text) + start, NULL) == value) {
            break;
        }
    }
}

static void write_string(Text *text, const char *string) {
    text_add_char(text, '"');
    for (; *string; string++) {
        unsigned char byte = (unsigned char)*string;
        switch (byte) {
        case '"': text_add(text, "\\\""); break;
        case '\\': text_add(text, "\\\\"); break;
        case '\n': text_add(text, "\\n"); break;
        case '\r': text_add(text, "\\r"); break;
        case '\t': text_add(text, "\\t"); break;
        default:
            if (byte < ' ' || byte == 0x7F) {
                text_printf(text, "\\x%02x", byte);
            } else {
                text_add_char(text, *string);
            }
        }
    }
    text_add_char(text, '"');
}

static void write_value(Text *text, const IrMachine *machine, const IrType *type, IrValue value,
                        bool is_exact) {
    switch (type->kind) {
    case IR_TYPE_FLOAT: write_float(text, value.f, is_exact); return;
    case IR_TYPE_BOOL: text_add(text, value.i ? "true" : "false"); return;
    case IR_TYPE_STRING: write_string(text, machine->strings.items[value.i]); return;
    case IR_TYPE_ENUM:
        if ((uint32_t)value.i < type->members.count) {
            text_printf(text, "%s.%s", type->name.text, type->members.items[value.i].text);
            return;
        }
        break;
    case IR_TYPE_INT:
    case IR_TYPE_FOREIGN: break;
    }
    text_printf(text, "%" PRId32, value.i);
}

void value_write_exact(Text *text, const IrMachine *machine, const IrType *type, IrValue value) {
    write_value(text, machine, type, value, true);
}

void value_write_short(Text *text, const IrMachine *machine, const IrType *type, IrValue value) {
    write_value(text, machine, type, value, false);
}
