// The ladder's kernels, which every back end runs. Each needs one thing more than the one before.

kernel void add(global const float* a, global const float* b, global float* sum) {
    const size_t i = get_global_id(0);
    sum[i] = a[i] + b[i];
}

// Scalar arguments and a second dimension. The range overhangs the grid, to fill whole work-groups.
kernel void coordinates(uint width, uint height, global uint* grid) {
    const uint x = get_global_id(0);
    const uint y = get_global_id(1);
    if (x < width && y < height) grid[y * width + x] = 1000 * y + x;
}

// Local memory and barriers. In each round, work-items read what others wrote in the round before.
kernel void reduce(global const uint* values, local uint* partial, global uint* sums) {
    const size_t me = get_local_id(0);
    partial[me] = values[get_global_id(0)];
    for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < stride) partial[me] += partial[me + stride];
    }
    if (me == 0) sums[get_group_id(0)] = partial[0];
}

// Two local arguments, square work-groups, and a private value that lives across barriers.
kernel void multiply(global const float* a, global const float* b, uint n, local float* a_tile,
                     local float* b_tile, global float* product) {
    const size_t tile = get_local_size(0);
    const size_t x = get_local_id(0);
    const size_t y = get_local_id(1);
    const size_t column = get_global_id(0);
    const size_t row = get_global_id(1);
    float sum = 0;
    for (size_t start = 0; start < n; start += tile) {
        a_tile[y * tile + x] = a[row * n + start + x];
        b_tile[y * tile + x] = b[(start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (size_t k = 0; k < tile; ++k) sum += a_tile[y * tile + k] * b_tile[k * tile + x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    product[row * n + column] = sum;
}

// Byte loads and stores, and a third dimension: the channel. A 9x9 tent filter whose weights sum to 625.
kernel void blur(global const uchar* sharp, int width, int height, global uchar* blurred) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    const int channel = get_global_id(2);
    if (x >= width || y >= height) return;
    int sum = 0;
    for (int dy = -4; dy <= 4; ++dy) {
        for (int dx = -4; dx <= 4; ++dx) {
            const int pixel = clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1);
            sum += min(5 + dx, 5 - dx) * min(5 + dy, 5 - dy) * sharp[4 * pixel + channel];
        }
    }
    blurred[4 * (y * width + x) + channel] = (sum + 312) / 625;
}
