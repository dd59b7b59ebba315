#ifndef ROOM_H
#define ROOM_H

typedef struct Room {
    int noise;
} Room;

#endif
