#include "robot/vision/numbers.h"

/* Hoare's selection. */
float quantile(float *values, int count, float share)
{
    int wanted = (int)(share * (float)(count - 1) + 0.5f);
    int low = 0;
    int high = count - 1;

    while (low < high) {
        float pivot = values[wanted];
        int left = low;
        int right = high;

        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (values[right] > pivot)
                right--;
            if (left <= right) {
                float held = values[left];

                values[left++] = values[right];
                values[right--] = held;
            }
        }
        if (right < wanted)
            low = left;
        if (left > wanted)
            high = right;
    }
    return count > 0 ? values[wanted] : 0;
}
