#include "sprites.h"

/* The sprites side by side, in the order of their enum. A letter is a colour. */
static const char *const SHEET[SPRITE_SIZE] = {
    "................ ................ .......rr....... ................ .....kkkkkk.....",
    ".....kkkkkk..... ......kkkk...... .....kkrrkk...w. ......kkkk...... ...kkGGGGggkk...",
    "....kbbbbbbk.... .....kppppk..... ....kwwssssk..w. .....k....k..... ..kGGGGGGggggk..",
    "...kbbbbbbbbk... ....kppppppk.... ...kwsssssssk.b. .....k....k..... .kGGGgGGggggggk.",
    "...kbbffffbbk... ...kppffffppk... ...kssffffffk.b. ......kkkk...... .kGGGGggggGgggk.",
    "...kbffkffkfk... ...kpffkffkfk.y. ...ksffkffkfk.b. .....kbbbbk..... kGGgGgggggggggdk",
    "...kbffkffkfk... ...kpwffffffk.b. ...ksffffffffkb. ....kbbbbbbk.... kGGGgggGGgggdgdk",
    "....kffffffk.... ...kpwwwwwwwk.b. ....kffbbbbk..b. ....kyyyyyyk.... kgGggggggggggddk",
    "....krrrrrrk.... ...kppwwwwwpk.b. ...ksrrrrrrsk.b. ....kyywwyyk.... kggggdggggdgdddk",
    "...ktrrtttttk... ..kppppwwwpppkb. ..kssrryyrrsskb. ....kywwwwyk.... .kgggggdggddddk.",
    "..kftrttttttfk.. ..kfppppwppppfb. ..kfkrryyrrkffb. ....kyywwyyk.... .kdgdgggdddddkk.",
    "...kktttttttk... ...kppppppppk.b. ...kkrrrrrrkk.b. ....kyyyyyyk.... ..kkddddddddkk..",
    "....kbbbybbk.... ...kppppppppk.b. ....kbbbbbbk..b. ....kbbbbbbk.... ....kkkbbkkk....",
    "....kttkkttk.... ...kppppppppk.b. ....ksskkssk..b. .....kkkkkk..... ......kbbk......",
    "....kbbkkbbk.... ..kppppppppppkb. ....ksskkssk..b. ................ .....kbbbbk.....",
    ".....kk..kk..... ...kkkkkkkkkk... .....kk..kk..... ................ ......kkkk......",
};

static uint32_t colour_of(char letter) {
    switch (letter) {
    case 'b': return 0x7A4A2E;
    case 'd': return 0x1F5140;
    case 'f': return 0xF2BE94;
    case 'g': return 0x2E7449;
    case 'G': return 0x4C9A55;
    case 'p': return 0x7B5BB5;
    case 'r': return COLOUR_RED;
    case 's': return COLOUR_GREY;
    case 't': return COLOUR_TEAL;
    case 'w': return COLOUR_PAPER;
    case 'y': return COLOUR_GOLD;
    default: return COLOUR_NIGHT;
    }
}

void draw_sprite(Canvas *canvas, Sprite sprite, int x, int y, int scale, bool is_mirrored) {
    int first = (int)sprite * (SPRITE_SIZE + 1);
    for (int row = 0; row < SPRITE_SIZE; row++) {
        for (int column = 0; column < SPRITE_SIZE; column++) {
            char letter = SHEET[row][first + (is_mirrored ? SPRITE_SIZE - 1 - column : column)];
            if (letter != '.') {
                canvas_fill(canvas, x + (column - SPRITE_SIZE / 2) * scale,
                            y + (row - SPRITE_SIZE / 2) * scale, scale, scale, colour_of(letter));
            }
        }
    }
}
