/* A context that holds its machine, and an inline action. legs_fsm.h includes this. */
typedef struct Legs {
    legs_fsm mind;
    int effort;
} Legs;

#ifdef __cplusplus
extern "C" {
#endif

static inline void legs_move(Legs *legs, legs_Pace pace) {
    legs->effort += pace == legs_Pace_Fast ? 10 : 1;
}

#ifdef __cplusplus
}
#endif
