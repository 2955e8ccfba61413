#pragma once

// Shapes and what can be asked of them: bounds, overlap with a disc, and time of impact. None of it knows of a step.

#include "discs/geometry/bounds.h"
#include "discs/geometry/bounds_tree.h"
#include "discs/geometry/overlap.h"
#include "discs/geometry/time_of_impact.h"
#include "discs/geometry/wall_shape.h"
