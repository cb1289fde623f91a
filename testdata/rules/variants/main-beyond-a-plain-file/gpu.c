void setup(void);

void train(int size) {
    clCreateBuffer(shared_context(), 0, size, NULL, NULL); // want buffer-range
}

int main(void) { setup(); }
