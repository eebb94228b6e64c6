/* Draws a scene as a cheap webcam would see it: with noise, spots, shadows and uneven light. */
#pragma once

#include "board/base/random.h"
#include "robot/sim/scene.h"
#include "robot/sim/scene_setup.h"

typedef struct Renderer {
    SceneSetup setup;
    Image backdrop; /* The table and the empty board. */
    Random random;
} Renderer;

bool renderer_init(Renderer *renderer, const SceneSetup *setup, Error *error);
void renderer_release(Renderer *renderer);

/* Each frame has its own noise, specks and exposure. The caller frees the image. */
bool renderer_draw(Renderer *renderer, Image *out, const Scene *scene, Error *error);
