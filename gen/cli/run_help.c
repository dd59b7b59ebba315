#include "cli/run_help.h"

#include <stdio.h>

static const char commands[] =
    "Calls (init runs by itself before the first):\n"
    "  tick [COUNT] [dt SECONDS]    one tick of 1/60 s, unless you say otherwise\n"
    "  send EVENT[(VALUE, ...)]\n"
    "  draw, stop, restart, init\n"
    "What the game does:\n"
    "  set FIELD = VALUE            also for a constant of C\n"
    "  answer QUERY = A, B          its next answers; the last repeats, or end in repeat(A, B)\n"
    "  answer QUERY at LINE = A     the same, for the calls at that LINE or LINE:COLUMN alone\n"
    "  change FIELD = A, _, B       its value after each next action or query; _ leaves it\n"
    "  during ACTION CALL           a call back, the next time that the action or query runs\n"
    "What should be so ('no' or 'not' after 'expect' turns it round):\n"
    "  expect top STATE, expect in STATE, expect status ignored\n"
    "  expect ACTION[(VALUE, _)]    the last call ran it\n"
    "  expect VARIABLE = VALUE      a machine variable or a field\n"
    "Others:\n"
    "  repeat COUNT { ... }, forever { ... }\n"
    "  save FILE, load FILE         in the format of the game's saves\n"
    "  help, quit\n";

static void print_event(const IrEvent *event) {
    printf("  send %s", event->name.text);
    for (uint32_t i = 0; i < event->params.count; i++) {
        printf(i == 0 ? "(%s" : ", %s", event->params.items[i].type->name.text);
    }
    puts(event->params.count > 0 ? ")" : "");
}

void run_print_help(const IrMachine *machine) {
    fputs(commands, stdout);
    printf("For %s:\n  tick\n", machine->name.text);
    for (uint32_t i = 0; i < machine->events.count; i++) {
        print_event(machine->events.items[i]);
    }
    for (uint32_t i = 0; i < machine->externals.count; i++) {
        const IrVar *external = machine->externals.items[i];
        printf("  set %s = %s\n", external->name.text,
               external->width ? external->width->name : external->type->name.text);
    }
    for (uint32_t i = 0; i < machine->game_functions.count; i++) {
        const IrGameFunction *function = machine->game_functions.items[i];
        if (function->result) {
            printf("  answer %s = %s\n", function->name.text, function->result->name.text);
        }
    }
}
