#pragma once

#include "client/ui/painter.h"
#include "client/view/viewer.h"

// Issues every draw of one displayed frame; the caller presents it.
void draw_viewer(Painter *painter, const Viewer *viewer);
