/* The program behind `make soak`. */
#include "soak/generate/generate.h"
#include "soak/soak.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: soak [-s SEED] [-n COUNT] [-w FLAW]... [-m MOST] [-f FAILURES] [-u] [-d FOLDER] PART\n"
    "  PART         check, c or saves; or print, for the specs and their scripts\n"
    "  -s, -n       the first seed, and how many\n"
    "  -w FLAW      also print the specs with a flaw that is no failure, such as false-alarm\n"
    "  -m MOST      print so many of each flaw (2); of the others only the seed\n"
    "  -f FAILURES  stop after so many (100)\n"
    "  -u           leave them unshrunk\n"
    "  -d FOLDER    compile there\n";

static void refuse(const char *what, const char *text) {
    fprintf(stderr, "soak: '%s' is no %s\n%s", text, what, usage);
    exit(2);
}

static uint32_t number(const char *text) {
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    if (end == text || *end != '\0' || value > INT32_MAX) {
        refuse("number from 0 to 2147483647", text);
    }
    return (uint32_t)value;
}

static Flaw flaw_named(const char *name) {
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        if (strcmp(name, flaw_infos[flaw].name) == 0) {
            return flaw;
        }
    }
    refuse("flaw", name);
    return FLAW_NONE;
}

static void print_case(uint32_t seed) {
    Arena arena = {0};
    Case test = {seed, generate_spec(&arena, seed), NULL};
    fputs(test.spec, stdout);
    const IrMachine *machine = compile_text(&arena, test.spec, NULL);
    printf("/* its script:\n%s*/\n", machine ? script_of(&arena, &test, machine) : "");
    arena_free(&arena);
}

int main(int argc, char **argv) {
    Soak soak = soak_new(PART_CHECK, 0, 1, ".", stdout);
    for (int option; (option = getopt(argc, argv, "s:n:w:m:f:ud:")) != -1;) {
        switch (option) {
        case 's': soak.first_seed = number(optarg); break;
        case 'n': soak.count = number(optarg); break;
        case 'w': soak.shows[flaw_named(optarg)] = true; break;
        case 'm': soak.most_shown = number(optarg); break;
        case 'f': soak.most_failures = number(optarg); break;
        case 'u': soak.shrinks = false; break;
        case 'd': soak.folder = optarg; break;
        default: fputs(usage, stderr); return 2;
        }
    }
    const char *part = optind + 1 == argc ? argv[optind] : "";
    if (strcmp(part, "print") == 0) {
        for (uint32_t i = 0; i < soak.count; i++) {
            print_case(soak.first_seed + i);
        }
        return EXIT_SUCCESS;
    }
    while (strcmp(part, part_names[soak.part]) != 0) {
        if (++soak.part == PART_COUNT) {
            refuse("part", part);
        }
    }
    Tally tally = soak_run(&soak);
    tally_print(&tally, soak.part, stdout);
    return tally.failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
