void train(int size);

void setup(void) { train(0); }
