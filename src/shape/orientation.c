// Sums products without rounding, as lists of doubles that share no bits (Dekker, Shewchuk).
#include "shape/orientation.h"

typedef struct exact_sum {
    double terms[12]; // smallest first
    int count;
} exact_sum;

static void add_exactly(exact_sum *sum, double value) {
    for (int i = 0; i < sum->count; i++) {
        double total = value + sum->terms[i];
        double taken = total - value;
        sum->terms[i] = (value - (total - taken)) + (sum->terms[i] - taken);
        value = total;
    }
    sum->terms[sum->count++] = value;
}

// The leading 26 bits. A product of two such halves is exact.
static double leading_half(double value) {
    double scaled = value * 134217729.0;
    return scaled - (scaled - value);
}

static void add_product_exactly(exact_sum *sum, double a, double b) {
    double a_high = leading_half(a);
    double b_high = leading_half(b);
    double a_low = a - a_high;
    double b_low = b - b_high;
    double product = a * b;
    add_exactly(sum, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low);
    add_exactly(sum, product);
}

int crm_exact_orientation(carom_vec a, carom_vec b, carom_vec c) {
    carom_vec ring[4] = {a, b, c, a};
    exact_sum sum = {{0}, 0};
    for (int i = 0; i < 3; i++) {
        add_product_exactly(&sum, ring[i].x, ring[i + 1].y);
        add_product_exactly(&sum, -ring[i].y, ring[i + 1].x);
    }
    while (sum.count > 1 && sum.terms[sum.count - 1] == 0) {
        sum.count--;
    }
    return (sum.terms[sum.count - 1] > 0) - (sum.terms[sum.count - 1] < 0);
}
