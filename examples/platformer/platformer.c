/* A box that runs, jumps twice and kicks off walls. This file is the physics; what the box may do
 * when is in specs/platformer. The rules are those of phi16's ActionSample. */
#include "game.h"
#include "panel.h"
#include "player_fsm.h"
#include "room.h"
#include "up_key_fsm.h"

#include <stdlib.h>

struct Game {
    Body body;
    player_fsm player;
    up_key_fsm up_key;
    Trail trail;
    Canvas backdrop; /* all that never moves, drawn once */
};

/* ---- The machines' actions ---- */

static void accelerate(Body *body, double steering, double friction) {
    const double gravity = 0.8;
    if (body->left) {
        body->vx -= steering;
    }
    if (body->right) {
        body->vx += steering;
    }
    body->vx *= friction;
    body->vy += gravity;
}

void player_run(Body *body) {
    accelerate(body, 3, 0.8);
}

void player_drift(Body *body) {
    accelerate(body, 0.001, 0.99);
}

void player_restart_up_key(Body *body) {
    up_key_fsm_restart(&body->game->up_key, body);
}

void player_show(Body *body, player_Pose pose, float turns) {
    body->pose = (int32_t)pose;
    body->turns = turns;
}

void up_key_jump(Body *body) {
    player_fsm_send_jump(&body->game->player, body);
}

/* ---- The game ---- */

Game *game_new(void) {
    Game *game = calloc(1, sizeof *game);
    if (!game) {
        perror("platformer");
        return NULL;
    }
    game->body = (Body){.x = 295, .y = 240, .game = game};
    up_key_fsm_init(&game->up_key, &game->body);
    player_fsm_init(&game->player, &game->body);
    draw_scenery(&game->backdrop);
    panel_clear(&game->backdrop);
    panel_note(&game->backdrop, 8, COLOUR_GREY, "left, right: run");
    panel_note(&game->backdrop, 8 + LINE_HEIGHT, COLOUR_GREY, "up: jump, twice");
    return game;
}

void game_free(Game *game) {
    free(game);
}

void game_key(Game *game, Key key, bool is_down) {
    if (key == KEY_LEFT) {
        game->body.left = is_down;
    } else if (key == KEY_RIGHT) {
        game->body.right = is_down;
    } else if (key == KEY_UP && is_down) {
        up_key_fsm_send_down(&game->up_key, &game->body);
    } else if (key == KEY_UP) {
        up_key_fsm_send_up(&game->up_key, &game->body);
    }
}

void game_tick(Game *game) {
    const double max_x = ROOM_WIDTH - BOX_WIDTH;
    const double max_y = ROOM_HEIGHT - BOX_HEIGHT;
    Body *body = &game->body;

    player_fsm_tick(&game->player, body, FRAME_SECONDS);
    body->x += body->vx;
    body->y += body->vy;
    if (body->y > max_y) {
        body->y = max_y;
        body->vy = 0;
        player_fsm_send_land(&game->player, body);
    }
    if ((body->x < 0 && body->vx < 0) || (body->x > max_x && body->vx > 0)) {
        body->x = body->x < 0 ? 0 : max_x;
        body->vx = 0;
        if (!player_fsm_in(&game->player, player_fsm_state_Ground)) {
            player_fsm_send_touch_wall(&game->player, body);
        }
    }
    trail_add(&game->trail, body);
}

void game_draw(Game *game, Canvas *canvas) {
    player_fsm_draw(&game->player, &game->body);
    *canvas = game->backdrop;
    draw_player(canvas, &game->body, &game->trail);

    char stack[STACK_TEXT_SIZE];
    player_fsm_stack_text(&game->player, stack, sizeof stack);
    panel_stack(canvas, 130, "player.fsm", stack);
    up_key_fsm_stack_text(&game->up_key, stack, sizeof stack);
    panel_stack(canvas, 200, "up_key.fsm", stack);
}

void game_describe(const Game *game, FILE *out) {
    char player[STACK_TEXT_SIZE];
    char up_key[STACK_TEXT_SIZE];
    player_fsm_stack_text(&game->player, player, sizeof player);
    up_key_fsm_stack_text(&game->up_key, up_key, sizeof up_key);
    fprintf(out, "%.3f,%.3f [%s] [%s]", game->body.x, game->body.y, player, up_key);
}
