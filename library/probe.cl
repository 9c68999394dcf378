// The start-up round trip: marks each pixel from GL with its place, and sends it back.
kernel void probe(OutPicture out, int2 size, InPicture in) {
    if (is_outside(size)) return;
    const int2 pixel = this_pixel();
    put_packed(out, size, get_packed(in, size, pixel) ^ (uint)(pixel.y * size.x + pixel.x) * 0x01030507u);
}
