/* The sizes of the program's heap blocks. The table forgets on a collision, which
 * only loses a finding, and so needs no lock: an entry is one word, which holds
 * the address bits that its place does not give, whether it is freed, and the size. */

enum { SLOT_BITS = 16, SIZE_BITS = 35, LARGEST_HELD = 4096 };
#define FREED ((word)1 << SIZE_BITS)

static word blocks[1 << SLOT_BITS];

/* Small blocks are held back for a while, so that a pointer to a freed one is not taken for a new one. */
static void *held[512];
static unsigned next_held;

static word block_tag(word address) { return address >> (4 + SLOT_BITS); }
static word *block_slot(word address) { return &blocks[(address >> 4 ^ scatter(block_tag(address))) % COUNT(blocks)]; }

/* block_at returns the size and FREED bit of the block that starts at an address, or 0. */
static word block_at(word address) {
    word entry = __atomic_load_n(block_slot(address), __ATOMIC_RELAXED);
    return address % 16 == 0 && entry >> (SIZE_BITS + 1) == block_tag(address) ? entry % (2 * FREED) : 0;
}

static word block_size(word address) {
    word state = block_at(address);
    return state <= LARGEST_HELD ? state : 0; /* the program may have protected the pages of a large one */
}

static void set_block(word address, word state) {
    __atomic_store_n(block_slot(address), state ? block_tag(address) << (SIZE_BITS + 1) | state : 0, __ATOMIC_RELAXED);
}

static void *born(void *block, word size) {
    if (block && !depth && size < FREED && (word)block % 16 == 0)
        set_block((word)block, size);
    return block;
}

static void forget(void *block) {
    if (block_at((word)block))
        set_block((word)block, 0);
}

EXPORT void *malloc(size_t size) { return born(NEXT(malloc)(size), size); }
EXPORT void *aligned_alloc(size_t alignment, size_t size) { return born(NEXT(aligned_alloc)(alignment, size), size); }

EXPORT int posix_memalign(void **block, size_t alignment, size_t size) {
    int error = NEXT(posix_memalign)(block, alignment, size);
    if (!error)
        born(*block, size);
    return error;
}

/* dlsym itself may call calloc and free. It copes if the one fails and the other does nothing. */
PER_THREAD volatile bool resolving;
#define NEXT_WITH_CARE(name) ({ resolving = true; __typeof__(name) *found = NEXT(name); resolving = false; found; })

EXPORT void *calloc(size_t count, size_t size) { return resolving ? NULL : born(NEXT_WITH_CARE(calloc)(count, size), count * size); }

EXPORT void *realloc(void *block, size_t size) {
    word address = (word)block, old = block_at(address) % FREED;
    forget(block);
    void *moved = born(NEXT(realloc)(block, size), size);
    if (moved && (word)moved != address && old)
        end_loans(address, old);
    return moved;
}

/* A lookup frees the last error of dlopen, also while dlerror is at work on that. So they are done before there can be one. */
__attribute__((constructor)) static void prepare_heap(void) {
    free(realloc(malloc(1), 2));
    free(calloc(1, 1));
}

EXPORT void free(void *block) {
    word state = block ? block_at((word)block) : 0;
    if (block && is_client && !depth)
        end_loans((word)block, state ? state % FREED : malloc_usable_size(block));
    if (state && state <= LARGEST_HELD && is_client && !depth) {
        set_block((word)block, state | FREED);
        block = __atomic_exchange_n(&held[__atomic_fetch_add(&next_held, 1, __ATOMIC_RELAXED) % COUNT(held)], block, __ATOMIC_ACQ_REL);
    }
    if (block && !resolving) {
        forget(block);
        NEXT_WITH_CARE(free)(block);
    }
}
