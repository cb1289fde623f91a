void out(long);

static int classify(int n)
{
	switch (n) {
		int hidden;
	case 0:
		hidden = 4;
		return hidden;
	case 1:
	case 2:
		n *= 10;
	default:
		n++;
		break;
	case 7 ... 9: {
		int inner = n;
		if (inner == 8) break;
		return -inner;
	}
	}
	return n;
}

static int skips(int fail)
{
	if (fail) goto done;
	int late;
	late = 3;
	{
		int inner = late;
		if (inner) goto done;
	}
done:
	late = 5;
	return late;
}

int main(void)
{
	for (int i = 0; i < 10; i++) out(classify(i));
	out(skips(0)); out(skips(1));
	int rounds = 0;
again:;
	int fresh = rounds;
	if (++rounds < 3) goto again;
	out(fresh);
	for (int i = 0, j = 5; ; i++, j--) {
		int step = i;
		if (step == 1) continue;
		if (i > j) break;
		while (step--) { int deep = step; if (deep == 1) continue; out(deep); }
	}
	do {
		int once = rounds--;
		if (once == 2) continue;
		out(once);
	} while (rounds && !(rounds < 0 || rounds > 5));
	rounds ? out(1) : (void)out(2);
}
