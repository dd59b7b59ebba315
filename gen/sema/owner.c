#include "sema/owner.h"

#include "sema/code.h"
#include "sema/frame.h"
#include "sema/names.h"

#include <string.h>

void begin_owner(Sema *sema, Symbol *symbol, IrState *state) {
    sema->decl = symbol->decl;
    sema->owner =
        (Owner){.state = state,
                .function = state ? NULL : symbol,
                .is_lone_trait = symbol->kind == SYMBOL_TRAIT,
                .has_unknown_result = symbol->decl->definition->result.text && !symbol->type,
                .first_size = sema->size,
                .is_in_head = state != NULL};
    sema->here = (StatementContext){.code = &sema->body};
}

static void check_labels(Sema *sema, NameList labels) {
    Map seen = {0};
    NameList firsts = {.items = ARENA_ARRAY(sema->scratch, const IrName *, labels.count)};
    for (uint32_t i = 0; i < labels.count; i++) {
        const IrName *label = labels.items[i];
        uint32_t number = map_add(sema->scratch, &seen, label->text, strlen(label->text), NULL);
        if (number == firsts.count) {
            firsts.items[firsts.count++] = label;
        } else {
            diag_note(sema_error(sema, label->span, "redefinition",
                                 "there is already a label '%s' in '%s'", label->text,
                                 sema->decl->name.text),
                      firsts.items[number]->span, "it is declared here");
        }
    }
    check_former_names(sema, firsts);
}

void end_owner(Sema *sema) {
    close_scope(sema, 0);
    check_labels(sema, sema->owner.labels);
    sema->owner = (Owner){0};
}

IrName lower_label(Sema *sema, const AstDeclaredName *label) {
    IrName name = lower_name(sema, label);
    if (label) {
        VEC_PUSH(sema->scratch, sema->owner.labels,
                 arena_copy(sema->scratch, &name, 1, sizeof name));
    }
    return name;
}

IrInstr *add_point(Sema *sema, const AstDeclaredName *label, IrOp op, const IrExpr *value) {
    IrState *state = sema->owner.state;
    IrPoint point = {.at = instr_count(sema), .label = lower_label(sema, label)};
    IrInstr *instr = add_instr(sema, op, value);
    if (state && !sema->here.handler) {
        instr->point = state->points.count;
        VEC_PUSH(sema->arena, state->points, point);
    }
    return instr;
}

const IrVar *new_frame_flag(Sema *sema, const char *hint, IrVarRole role) {
    IrName name = {.text = hint, .span = sema->here.statement};
    IrVar *flag = new_variable(sema, name, &ir_bool, IR_IN_FRAME, role);
    begin_state_scope(sema, flag);
    return flag;
}
