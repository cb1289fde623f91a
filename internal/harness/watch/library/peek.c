/* Reading the program's memory through pointers that may be wrong. */

static word block_size(word address);

static pid_t own_pid;
PER_THREAD word stack_top; /* during a call: where its outermost frame starts */

/* is_readable tells, without a system call, of the memory that most arguments lie in. */
static bool is_readable(word address, word size) {
    enum { LARGEST_STACK = 8 << 20 };
    word here = (word)__builtin_frame_address(0);
    bool on_stack = depth && stack_top - here < LARGEST_STACK && here <= address && address < stack_top && size <= stack_top - address;
    return on_stack || size <= block_size(address);
}

/* peek copies what is readable of the program's memory, and returns how much that was. */
static word peek(void *to, word from, word size) {
    if (is_readable(from, size))
        return memcpy(to, (void *)from, size), size;
    word done = 0;
    while (done < size) {
        /* A read that meets a bad page may fail as a whole, so pages are asked for one by one. */
        struct iovec local = {(char *)to + done, 0}, remote[64];
        int pieces = 0;
        for (; pieces < (int)COUNT(remote) && done + local.iov_len < size; pieces++) {
            word at = from + done + local.iov_len;
            remote[pieces] = (struct iovec){(void *)at, least(size - done - local.iov_len, SMALLEST_PAGE - at % SMALLEST_PAGE)};
            local.iov_len += remote[pieces].iov_len;
        }
        ssize_t got = process_vm_readv(own_pid, &local, 1, remote, pieces, 0);
        done += got > 0 ? got : 0;
        if (got != (ssize_t)local.iov_len)
            break;
    }
    return done;
}

static word peek_word(word address) {
    word value = 0;
    peek(&value, address, sizeof value);
    return value;
}
