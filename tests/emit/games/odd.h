typedef enum Own { OWN_FIRST, OWN_SECOND, OWN_THIRD } Own;

typedef struct m {
    short self;
    Own ctx;
} m;

typedef struct level {
    char name[3];
} level;

enum { call = 100 };
