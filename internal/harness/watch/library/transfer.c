/* Host memory that OpenCL has on loan. Page protection cannot see into it, so its
 * end is seen in free, and a change to the source of a write by a checksum. */

enum { SUMMED_BYTES = 256 << 10 };

static struct loan {
    word start, size;
    word sum;      /* 0 if changes are not looked for */
    bool incoming; /* the device writes it */
} loans[256];
static unsigned next_loan;

struct range { word start, end; };

/* The hulls of all loans, and of the memory that kernels can change. */
static struct range on_loan = {-1, 0}, under_kernels = {-1, 0};

/* After a callback is set, the program may learn of a command's end without a call that is seen. */
static bool has_callbacks;

static void widen(struct range *range, word start, word size) {
    range->start = least(range->start, start);
    range->end = range->end > start + size ? range->end : start + size;
}

static bool meets(struct range range, word start, word size) { return start < range.end && range.start < start + size; }
static bool overlaps(const struct loan *loan, word start, word size) { return meets((struct range){loan->start, loan->start + loan->size}, start, size); }

/* checksum is called with the lock held, and is never 0. */
static word checksum(word start, word size) {
    static unsigned char bytes[SUMMED_BYTES];
    size = peek(bytes, start, least(size, sizeof bytes));
    word sum = mix_bytes(0, bytes, size);
    memset(bytes, 0, size);
    return sum | 1;
}

static void lend(word start, word size, bool incoming, bool summed) {
    lock();
    struct loan *slot = NULL;
    summed &= !has_callbacks && !meets(under_kernels, start, size);
    for (struct loan *loan = loans; loan < loans + COUNT(loans); loan++) {
        if (!overlaps(loan, start, size))
            continue;
        summed &= !loan->incoming;
        if (incoming)
            loan->sum = 0;
        if (loan->start == start && loan->size == size && loan->incoming == incoming)
            slot = loan;
    }
    /* An older sum is kept: it also covers the time before this transfer. */
    if (!slot || !slot->sum)
        *(slot ? slot : &loans[next_loan++ % COUNT(loans)]) = (struct loan){start, size, summed ? checksum(start, size) : 0, incoming};
    widen(&on_loan, start, size);
    unlock();
}

/* settle_loans runs before each call that may tell the program that a transfer is over. */
static void settle_loans(void) {
    lock();
    for (struct loan *loan = loans; loan < loans + COUNT(loans); loan++) {
        if (loan->sum && loan->sum != checksum(loan->start, loan->size))
            note(RECORD_WRITE, loan->start, loan->size, false);
        loan->sum = 0;
    }
    unlock();
}

static void end_loans(word start, word size) {
    if (depth || !is_client || !meets(on_loan, start, size))
        return;
    bool lent = false;
    lock();
    for (struct loan *loan = loans; loan < loans + COUNT(loans); loan++)
        if (overlaps(loan, start, size))
            *loan = (struct loan){0}, lent = true;
    unlock();
    if (lent)
        note(RECORD_FREE, start, size, false);
}
