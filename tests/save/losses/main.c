/* A game made from new.fsm, which asks about a save of old.fsm and prints the answer. */
#include "new_fsm.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    static quest_fsm quest;
    unsigned char save[1000];
    char text[1000];
    FILE *file = fopen("slot", "rb");
    size_t size = fread(save, 1, sizeof save, file);
    fclose(file);

    t2_losses losses = quest_fsm_losses(save, size, text, sizeof text);
    assert(losses.status == T2_MIGRATED && losses.length == strlen(text));
    assert(losses.begun_again == 1 && losses.dropped == 1);
    assert(losses.values == 2 && losses.timers == 1);
    fputs(text, stdout);

    char cut_short[8];
    assert(quest_fsm_losses(save, size, NULL, 0).length == losses.length);
    assert(quest_fsm_losses(save, size, cut_short, sizeof cut_short).length == losses.length);
    assert(strcmp(cut_short, "dropped") == 0);

    assert(quest_fsm_losses(save, size - 1, text, sizeof text).status == T2_BAD_SAVE);
    assert(strcmp(text, "it is damaged or cut short") == 0);

    assert(quest_fsm_load(&quest, NULL, save, size) == T2_MIGRATED);
    size = quest_fsm_save(&quest, save, sizeof save);
    losses = quest_fsm_losses(save, size, text, sizeof text);
    assert(losses.status == T2_OK && losses.length == 0 && text[0] == '\0');
    assert(losses.begun_again + losses.dropped + losses.values + losses.timers == 0);
    return 0;
}
