#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

typedef struct node { struct node *next; unsigned flag : 1, : 0; union { int i; float f; }; } node, *link;
typedef int (*compare)(const void *, const void *);
enum colour { RED, GREEN = RED + 2, };
_Static_assert(sizeof(node) > 1, "size");
static void (*handler(int signal, void (*action)(int)))(int);
extern int renamed(int) __asm__("other") __attribute__((const));

static const struct { const char *name; int sizes[2]; } table[] = {
    {"a" "b", {1, 2}}, [2] = {.name = "c", .sizes[1] = 3}, [3 ... 4] = {0},
};

int sum(int n, const int values[static restrict n], ...)
{
    va_list list;
    va_start(list, values);
    __typeof__(n) total = va_arg(list, int) + offsetof(node, next);
    __auto_type copy = _Generic(total, int: 1, default: 2);
    float (*rows)[4] = (float (*)[4])0, _Complex_value = 0;
    __asm__ volatile("" : "=r"(total) : "r"(copy) : "memory");
    return total + sizeof *rows + sizeof(int[2]) + _Alignof(long double) + _Complex_value;
}

void control(int n, link l)
{
    switch (n) {
    case 1 ... 3:
        __attribute__((fallthrough));
    default:
        do n--; while (n > 0);
    }
    for (;;) if (l) break; else continue;
    for (link p = l; p; p = p->next, n++) goto end;
end:;
}
