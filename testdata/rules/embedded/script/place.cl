int place(void) { return get_global_id(0) + SHIFT; }
