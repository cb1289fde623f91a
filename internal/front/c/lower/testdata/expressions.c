#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
void out(long);

enum colour { RED, GREEN = 5, BLUE };
typedef struct { int x, y; } point;
struct shape { char tag; point corners[2]; union { float area; int id; }; const char *name; struct shape *next; };
struct flags { unsigned a : 3; int b : 5; char c; unsigned wide : 20; };

static const int primes[] = {2, 3, 5, [5] = 13};
static const char *const words[] = {"one", "three"};
static struct shape first = {'f', {1, 2, 3, 4}, .name = "first", .next = &first};
static point *origin = &(point){7, 8};
static const unsigned char bytes[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 255, 0};
extern int later[];

static point moved(point p, int by) { p.x += by; return p; }
static int twice(int n) { return 2 * n; }
static int apply(int (*f)(int), int n) { return (*f)(n) + f(n); }
static int counter(void) { static int calls = 10; return calls++; }

static long sum(int count, ...)
{
	va_list args;
	long total = 0;
	va_start(args, count);
	while (count--) total += va_arg(args, int);
	total += va_arg(args, double);
	va_end(args);
	return total;
}

static void numbers(void)
{
	unsigned char small = 250;
	int negative = -7;
	small += 10;
	out(small); out(negative / 2); out(negative % 4); out(negative >> 1); out(~negative); out(-small);
	out(negative < 1u); out((unsigned)-1); out((char)200); out(1u << 31); out(0x80000000 > 0); out('a');
	out(7 / 2.0 * 4); out((int)2.9f); out(!0.5); out(negative ?: 3); out(negative > 0 ? 1.5 : 4);
	out(sizeof(1L)); out(sizeof 'a'); out(sizeof(small + small)); out(sizeof(uint16_t)); out(sizeof "abc");
	out(BLUE); out(_Generic(1.0f, float: 1, default: 2)); out(({ int t = 4; t * t; })); out((small, 9));
	out(small && negative); out(!small || !negative); out(counter()); out(counter());
}

static void memory(int n)
{
	int grid[2][3] = {{1, 2, 3}, {4}}, flat[][2] = {1, 2, 3, 4, 5}, variable[n];
	char text[8] = "abc";
	int *p = &grid[0][0], *heap = malloc(3 * sizeof *heap);
	out(grid[1][0]); out(grid[1][2]); out(sizeof flat); out(sizeof variable); out(text[7]); out(strlen(text));
	out(*p++); out(*++p); out(p - grid[0]); out(1[p]); out(p[-1]);
	heap[2] = variable[n - 1] = 6;
	out(*(heap + 2));
	free(heap);
	out(sizeof primes); out(primes[5]); out(primes[4]); out(words[1][4]); out(bytes[15]); out(sizeof bytes); out(later[1]);
}

static void records(void)
{
	point p = {.y = 2}, q = moved(p, 5);
	struct shape copy = first, partial = {.corners[1].y = 9, .id = 4};
	struct flags f = {5, -3, 'c', 70000};
	out(p.x); out(q.x); out(moved(q, 1).x); out(origin->y); out((p.x ? p : q).x);
	copy.corners[1] = q;
	out(copy.corners[1].x); out(copy.next->corners[1].x); out(copy.name[1]); out(partial.corners[1].y); out(partial.id);
	out(sizeof copy); out(offsetof(struct shape, corners[1].y)); out(offsetof(struct shape, id));
	f.a += 4;
	f.b--;
	out(f.a); out(f.b); out(f.c); out(f.wide); out(sizeof f);
}

int later[] = {3, 4};

int main(void)
{
	numbers();
	memory(5);
	records();
	out(apply(twice, 3)); out(apply(&twice, 4)); out(sum(3, 1, 2, 3, 4.5));
}
