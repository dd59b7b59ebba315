typedef struct Door {
    int noise;
} Door;
