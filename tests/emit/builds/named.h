typedef struct Body {
    struct {
        int rank, floor, health;
        bool is_on;
    } stats;
} Body;

#define call Body
#define ctx long
#define count 10
#define m (count * 10)
#define level stats.rank
#define depth stats.floor
#define mode stats.is_on
#define hp stats.health
