#include "check/values/program/forks.h"

#include "ir/walk.h"

typedef struct MirrorSearch {
    FlatBuilder *builder;
    const IrState *branch;
    Map listed; /* a fork and a variable */
} MirrorSearch;

static FlatFork *flat_fork(const FlatBuilder *builder, const IrFork *fork) {
    return &builder->program->forks.items[builder->fork_of[fork->branches.items[0]->index]];
}

static void note_var(MirrorSearch *search, const IrVar *var) {
    FlatBuilder *builder = search->builder;
    if (var->storage != IR_IN_FRAME || var->state->index == search->branch->index) {
        return;
    }
    if (builder->mirror_of[var->id] == NONE) {
        builder->mirror_of[var->id] =
            build_var(builder, (FlatVar){.kind = VAR_MIRROR, .type = var->type, .declared = var});
    }
    const IrFork *fork = search->branch->branch_of;
    while (fork->parent->index != var->state->index) {
        fork = fork->parent->branch_of;
    }
    uint32_t key[] = {fork->branches.items[0]->index, var->id};
    bool is_new = false;
    map_add(builder->arena, &search->listed, key, sizeof key, &is_new);
    if (is_new) {
        VEC_PUSH(builder->arena, flat_fork(builder, fork)->mirrors, builder->mirror_of[var->id]);
    }
}

/* Recurses as deep as the expression, which the front end caps. */
static void note_reads(void *search, const IrExpr *expr) {
    if (expr->op == IR_READ) {
        note_var(search, expr->var);
    }
    for (uint32_t i = 0; i < ir_operand_count(expr->op); i++) {
        note_reads(search, expr->operands[i]);
    }
}

static void note_instr(void *search, const IrInstr *instr) {
    ir_visit_operands(instr, note_reads, search);
    if (instr->target) {
        note_var(search, instr->target);
    }
}

void forks_prepare(FlatBuilder *builder) {
    FlatProgram *program = builder->program;
    const IrMachine *machine = program->machine;
    if (machine->states.count == machine->declared_state_count) {
        return;
    }
    builder->mirror_of = indices_of_none(builder->arena, machine->variable_id_count);
    builder->fork_of = indices_of_none(builder->arena, machine->states.count);
    VEC_EACH (const IrState *, state, machine->states) {
        VEC_EACH (const IrFork *, fork, (*state)->forks) {
            builder->fork_of[(*fork)->branches.items[0]->index] = program->forks.count;
            VEC_PUSH(builder->arena, program->forks, (FlatFork){.declared = *fork});
        }
    }
    MirrorSearch search = {.builder = builder};
    for (uint32_t i = machine->declared_state_count; i < machine->states.count; i++) {
        search.branch = machine->states.items[i];
        ir_walk_state(search.branch, note_instr, &search);
    }
}

/* No branch assigns it, and an assignment would hide that its loop ends. */
static bool is_index_of_loop(const IrFork *fork, const IrVar *var) {
    for (uint32_t at = 0; at < fork->at; at++) {
        const IrInstr *instr = &fork->parent->body.instrs.items[at];
        if (instr->op == IR_LOOP && instr->loop->counter == var) {
            return true;
        }
    }
    return false;
}

static FlatOp *add_fork_op(FlatBuilder *builder, FlatOpKind kind, const FlatFork *fork) {
    FlatOp *op = build_op(builder, kind, NULL);
    op->var = fork->stacks;
    op->fork = (uint32_t)(fork - builder->program->forks.items);
    return op;
}

void forks_translate(FlatBuilder *builder, const IrInstr *instr, FlatLabel *labels) {
    FlatProgram *program = builder->program;
    FlatFork *fork = flat_fork(builder, instr->fork);
    fork->stacks = build_var(builder, (FlatVar){.kind = VAR_LOCAL, .type = &ir_int});
    uint32_t point = build_position(builder);
    add_fork_op(builder, OP_FORK, fork)->instr = instr;
    VEC_EACH (uint32_t, mirror, fork->mirrors) {
        uint32_t own = build_declared(builder, program->vars.items[*mirror].declared);
        program->vars.items[*mirror].mirrored = own;
        /* It may have had its value since the state began, with no mention. */
        program->vars.items[own].live.from = program->states.items[builder->state].entry;
        build_assign(builder, *mirror, build_read(builder, own));
    }
    add_fork_op(builder, OP_BRANCHES, fork);
    VEC_EACH (uint32_t, mirror, fork->mirrors) {
        const FlatVar *var = &program->vars.items[*mirror];
        if (!is_index_of_loop(instr->fork, var->declared)) {
            build_assign(builder, var->mirrored, build_read(builder, *mirror));
        }
    }
    add_fork_op(builder, OP_JOIN, fork)->jump = point;
    build_jump(builder, OP_JUMP, &labels[ir_fork_end_at(instr->fork)]);
    for (uint32_t exit = 0; exit < instr->fork->exit_count; exit++) {
        build_jump(builder, OP_JUMP, &labels[ir_fork_exit_at(instr->fork, exit)]);
    }
}
