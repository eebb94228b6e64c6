/* A picture of a plan: the tool's path from above and from the side, and each joint against time.
 */
#pragma once

#include "robot/plan/plan.h"

extern const FileKind plan_svg_kind;

/* Writes an SVG document. The plan has been checked from `start`, with the table as given. */
void plan_svg_write(FILE *stream, const Plan *plan, const Profile *profile, const Joints *start,
                    const Arrangement *table);
