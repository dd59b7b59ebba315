struct toy {
    int weight;
};

typedef struct Spot {
    unsigned char x, y;
} Spot;

typedef struct World {
    struct toy toys[3];
    struct pet_fsm *pet;
    int fetched;
} World;
