/* Follows a Markdown page from top to bottom as a reader would, in a folder of its own that holds
 * a copy of specs/. The words after a fence's language say what to do with the block:
 *
 *   fsm             a whole spec, saved as MACHINE.fsm. It must be safe, with no warning.
 *   fsm growth      one that must get that verdict; `warns` says that it must draw a warning.
 *   c main.c        a word with a dot, or Makefile, names the file in which the block is saved.
 *   c specs/a.fsm   a name in specs/, examples/ or runtime/: the block is a quote from that file.
 *   diff a.fsm      an edit to a file saved earlier. A spec is then checked like an fsm block.
 *   console         each `$ command` is run and must print the lines under it, where `...` stands
 *                   for any lines. All must succeed; after `fails`, the last must fail.
 *
 * Other blocks are left alone, unless they look like a spec or an output. A relative link must
 * lead to a file, and its #anchor to a heading. */
#ifndef T2GEN_TESTS_DOCS_FOLLOW_H
#define T2GEN_TESTS_DOCS_FOLLOW_H

#include <stdbool.h>

/* What is wrong with the page, a fault a paragraph, or "". With `update`, an output that differs
 * is no fault, and is rewritten in the page. */
const char *follow_page(const char *path, bool update);

#endif
