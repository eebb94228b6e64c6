#include <stdlib.h>

#include "board/notation/diagram.h"
#include "tests/support/support.h"

static char *svg_of(const Diagram *diagram)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);

    diagram_write_svg(file, diagram);
    fclose(file);
    return text;
}

START_TEST(a_small_flipped_board_draws_unknown_pieces_as_letters)
{
    Diagram diagram = {.files = 4, .ranks = 5, .flipped = true, .label = "<\"a\" & b>"};

    diagram.letters[square_from_name("a1")] = 'z';
    diagram.letters[square_from_name("b1")] = '<';

    char *svg = svg_of(&diagram);

    assert_contains(svg, "<rect width=\"160\" height=\"200\"");
    assert_contains(svg, "translate(120 0)");
    assert_contains(svg, ">Z</text>");
    assert_contains(svg, "aria-label=\"&#60;&#34;a&#34; &#38; b&#62;\"");
    ck_assert_ptr_null(strstr(svg, "translate(80 0)"));
    free(svg);
}
END_TEST

START_TEST(the_arrow_of_castling_points_to_the_kings_square)
{
    Position position = position_from(KIWIPETE_FEN);
    Diagram diagram = diagram_of(&position);

    diagram_add_move(&diagram, NO_MOVE, ARROW_RED);
    diagram_add_move(&diagram, move_in(&position, "O-O-O"), ARROW_GREEN);

    char *svg = svg_of(&diagram);

    ck_assert_int_eq(diagram.arrow_count, 1);
    ck_assert_int_eq(diagram.arrows[0].to, square_from_name("c1"));
    assert_contains(svg, "translate(180 300) rotate(180)");
    free(svg);
}
END_TEST

TEST_MAIN(a_small_flipped_board_draws_unknown_pieces_as_letters,
          the_arrow_of_castling_points_to_the_kings_square)
