/* What a call's pointers lead to. All of this is called with the lock held. */

enum { LONGEST_LIST = 4096, PROPERTY_WORDS = 33, RECORD_BYTES = 72 };

static void item_block(word address) {
    word state = block_at(address);
    if (state)
        item(state & FREED ? ITEM_FREED : ITEM_HEAP, address, (word[]){state % FREED}, sizeof(word));
}

/* item_text adds length bytes, or if that is 0 a string with its terminator. */
static void item_text(word address, word length) {
    char piece[1024];
    for (bool ended = length; !ended && length < room();) {
        word got = peek(piece, address + length, sizeof piece), text = strnlen(piece, got);
        ended = text < sizeof piece;
        length += text + (text < got);
    }
    item_block(address);
    item_from(address, length);
}

/* extent returns the bytes behind a pointer that say something about the call. */
static word extent(const struct param *param, const word *args) {
    word length = param->length >= 0 ? args[param->length] : 1;
    switch (param->role) {
    case ROLE_HandleList: case ROLE_HandlesOut: case ROLE_WaitList: case ROLE_Array:
        return least(length, LONGEST_LIST) * param->element;
    case ROLE_Bytes: case ROLE_InfoValue:
        return least(length, LONGEST_LIST);
    case ROLE_EventOut: case ROLE_CountOut: case ROLE_InfoSizeOut: case ROLE_Out:
        return param->element;
    case ROLE_Origin: case ROLE_Region:
        return 3 * sizeof(word);
    case ROLE_Properties:
        return PROPERTY_WORDS * sizeof(word);
    case ROLE_Record:
        return RECORD_BYTES;
    }
    return 0;
}

/* snapshot adds the memory that a call reads, or the memory that it has written. */
static void snapshot(int id, const word *args, int access) {
    const struct function *function = &functions[id];
    for (int i = 0; i < function->count; i++) {
        const struct param *param = &function->params[i];
        if (!args[i] || !param->element)
            continue;
        if (access == ACCESS_READ)
            item_block(args[i]);
        if (access == ACCESS_READ && param->role == ROLE_InfoValue)
            item_from(args[i], sizeof(word)); /* what a short answer will leave in place */
        if (param->access & access && param->role == ROLE_String)
            item_text(args[i], 0);
        else if (param->access & access && extent(param, args))
            item_from(args[i], extent(param, args));
    }
    if (access != ACCESS_READ)
        return;
    for (word i = 0; id == ID_clCreateProgramWithSource && i < least(args[1], LONGEST_LIST); i++)
        item_text(peek_word(args[2] + i * sizeof(word)), args[3] ? peek_word(args[3] + i * sizeof(word)) : 0);
    for (word i = 0; id == ID_clCompileProgram && i < least(args[4], LONGEST_LIST); i++)
        item_text(peek_word(args[6] + i * sizeof(word)), 0);
}
