/* The CUDA twin of steady.c, for compute-sanitizer. */
#include "workload.h"

__global__ void triad(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + 3 * b[i];
}

__global__ void product(const float *a, const float *b, float *c, int n) {
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

__global__ void tiled(const float *a, const float *b, float *c, int n) {
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int column = blockIdx.x * blockDim.x + x, row = blockIdx.y * blockDim.y + y;
    float sum = 0;
    for (int at = 0; at < n; at += TILE) {
        left[y][x] = a[row * n + at + x];
        right[y][x] = b[(at + y) * n + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

static float *a, *b, *c;

static void need(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
        exit(3);
    }
}

static void launch(void) {
    dim3 tiles(work.n / TILE, work.n / TILE), tile(TILE, TILE);
    if (work.kind == TRIAD) triad<<<work.n / TRIAD_GROUP, TRIAD_GROUP>>>(a, b, c, work.n);
    if (work.kind == PRODUCT) product<<<tiles, tile>>>(a, b, c, work.n);
    if (work.kind == TILED) tiled<<<tiles, tile>>>(a, b, c, work.n);
    need(cudaGetLastError());
}

static void finish(void) { need(cudaDeviceSynchronize()); }

int main(int argc, char **argv) {
    prepare(argc, argv);
    need(cudaMalloc(&a, work.bytes));
    need(cudaMalloc(&b, work.bytes));
    need(cudaMalloc(&c, work.bytes));
    need(cudaMemcpy(a, work.a, work.bytes, cudaMemcpyHostToDevice));
    need(cudaMemcpy(b, work.b, work.bytes, cudaMemcpyHostToDevice));
    double ms = ms_a_launch();
    need(cudaMemcpy(work.c, c, work.bytes, cudaMemcpyDeviceToHost));
    need(cudaFree(a));
    need(cudaFree(b));
    need(cudaFree(c));
    return report(ms);
}
