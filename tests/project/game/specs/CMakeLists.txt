t2gen_add(game door.fsm bell.fsm)
