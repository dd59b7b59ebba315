typedef struct Body {
    double wide;
    float own;
    long whole;
    float fixed;
} Body;

extern volatile float one, three;
#define THIRD (one / three)
