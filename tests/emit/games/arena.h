#include <stdint.h>

typedef struct Spot {
    int x, y;
} Spot;

typedef struct Arena {
    struct {
        float x;
        int8_t level; /* named like a parameter of generated code */
    } speed;
    float speed_x;
    int16_t lean;
    uint16_t ammo;
    uint32_t mask;
    uint8_t team;
    const Spot *target;
    int exits, notes, last, asked[2];
} Arena;
