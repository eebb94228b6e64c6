#include "board/perft/leaf_count.h"

LeafCountText leaf_count_format(LeafCount count)
{
    LeafCountText out = {""};
    int digits = 1;

    for (LeafCount rest = count / 10; rest > 0; rest /= 10)
        digits++;
    for (; digits > 0; count /= 10)
        out.text[--digits] = (char)('0' + (int)(count % 10));
    return out;
}

bool leaf_count_parse(LeafCount *out, Word word)
{
    LeafCount count = 0;

    for (int i = 0; i < word.length; i++) {
        if (!text_is_digit(word.start[i]) || count >= TOO_MANY_LEAVES / 10)
            return false;
        count = count * 10 + (unsigned)(word.start[i] - '0');
    }
    if (word.length > 0)
        *out = count;
    return word.length > 0;
}
