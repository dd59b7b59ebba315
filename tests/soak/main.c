/* The program behind `make soak`. */
#include "diag/input.h"
#include "soak/generate/generate.h"
#include "soak/soak.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: soak [OPTION]... PART\n"
    "  PART         check, c or saves; or spec or script, to print those\n"
    "  -s SEED      the first seed (0)\n"
    "  -n COUNT     how many (1)\n"
    "  -a ADDITION  count only specs that use it, or another -a: any, function, result, until,\n"
    "               kept, trait-variable, trait-argument, table, enum, path, narrow, pointer,\n"
    "               branch, assertion, goal or loaded\n"
    "  -i FILE      take this spec in place of the seeds' own\n"
    "  -w FLAW      also print the specs with a flaw that is no failure, such as false-alarm\n"
    "  -m MOST      print so many of each flaw (2); of the others only the seed\n"
    "  -u           leave them unshrunk\n"
    "  -f FAILURES  stop after so many (100)\n"
    "  -j JOBS      batches at once (eight for each core)\n"
    "  -c COMPILER  compile all with this command, such as 'gcc -O2'\n"
    "  -d FOLDER    compile there (.)\n";

static void refuse(const char *what, const char *text) {
    fprintf(stderr, "soak: '%s' is no %s\n%s", text, what, usage);
    exit(2);
}

static uint32_t number(const char *text, uint32_t least) {
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    if (end == text || *end != '\0' || value < least || value > INT32_MAX) {
        refuse("number in range", text);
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

static uint32_t additions_named(const char *name) {
    for (Addition addition = 0; addition < ADD_COUNT; addition++) {
        if (strcmp(name, addition_names[addition]) == 0) {
            return 1U << addition;
        }
    }
    if (strcmp(name, "any") != 0) {
        refuse("addition", name);
    }
    return (1U << ADD_COUNT) - 1;
}

static const char *read_spec(Arena *arena, const char *path) {
    FileContents file = disk_reader.read(NULL, arena, path);
    if (file.problem) {
        refuse("file that can be read", path);
    }
    return arena_string(arena, file.bytes, file.length);
}

static void print_cases(const Soak *soak, bool wants_script) {
    for (uint32_t i = 0, seed = soak->first_seed; i < soak->count; i++, seed++) {
        Arena arena = {0};
        seed = soak_next_seed(soak, seed);
        Case test = soak_case(&arena, soak, seed);
        const IrMachine *machine = wants_script ? compile_text(&arena, test.spec, NULL) : NULL;
        fputs(machine ? script_of(&arena, &test, machine) : test.spec, stdout);
        arena_free(&arena);
    }
}

static Soak read_options(Arena *arena, int argc, char **argv) {
    Soak soak = soak_new(PART_CHECK, 0, 1, ".", stdout);
    /* More than the cores, which would else idle while the oldest batch is a slow one. */
    soak.jobs = 8 * (uint32_t)sysconf(_SC_NPROCESSORS_ONLN);
    for (int option; (option = getopt(argc, argv, "s:n:a:i:w:m:uf:j:c:d:")) != -1;) {
        switch (option) {
        case 's': soak.first_seed = number(optarg, 0); break;
        case 'n': soak.count = number(optarg, 1); break;
        case 'a': soak.additions |= additions_named(optarg); break;
        case 'i': soak.spec = read_spec(arena, optarg); break;
        case 'w': soak.shows[flaw_named(optarg)] = true; break;
        case 'm': soak.most_shown = number(optarg, 0); break;
        case 'u': soak.shrinks = false; break;
        case 'f': soak.most_failures = number(optarg, 1); break;
        case 'j': soak.jobs = number(optarg, 1); break;
        case 'c': soak.compiler = optarg; break;
        case 'd': soak.folder = optarg; break;
        default: fputs(usage, stderr); exit(2);
        }
    }
    return soak;
}

int main(int argc, char **argv) {
    static Arena arena;
    /* Each spec frees its arenas, and the next would else fault every page in again. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    Soak soak = read_options(&arena, argc, argv);
    const char *part = optind + 1 == argc ? argv[optind] : "";
    if (strcmp(part, "spec") == 0 || strcmp(part, "script") == 0) {
        print_cases(&soak, strcmp(part, "script") == 0);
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
