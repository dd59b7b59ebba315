/* The keys that the games use, and their names in a recording. */
#ifndef EXAMPLES_KEYS_H
#define EXAMPLES_KEYS_H

typedef enum Key {
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_SPACE,
    KEY_ESCAPE,
    KEY_TAB,
    KEY_F5,
    KEY_F9,
    KEY_COUNT
} Key;

static inline const char *key_name(Key key) {
    static const char *const names[KEY_COUNT] = {"left",   "right", "up", "down", "space",
                                                 "escape", "tab",   "f5", "f9"};
    return names[key];
}

#endif
