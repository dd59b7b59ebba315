typedef enum Mood { CALM, WARY, ANGRY } Mood;
typedef enum Turn { LEFT = -1, RIGHT = 1 } Turn;
typedef enum Answer { NO, YES } Answer;

typedef struct Body {
    Mood mood;
    Turn turn;
    Answer answer;
    unsigned bit : 1;
    volatile int shared;
} Body;
