// The shapes that the client draws, built on the canvas.
#pragma once

#include "client/ui/canvas.h"

void draw_line(Canvas *canvas, Vec2 from, Vec2 to, double width, SDL_Color color);
void draw_arrow(Canvas *canvas, Vec2 from, Vec2 reach, double width, SDL_Color color);
void draw_disc(Canvas *canvas, Vec2 centre, double radius, SDL_Color color);
void draw_ring(Canvas *canvas, Vec2 centre, double radius, double width, SDL_Color color);
void draw_box(Canvas *canvas, Box box, SDL_Color color);
void draw_round_box(Canvas *canvas, Box box, double radius, SDL_Color color);

// A round track, filled from the left to `share`.
void draw_meter(Canvas *canvas, Box box, double share, SDL_Color color);
