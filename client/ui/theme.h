// The web viewer's colours, so that the two clients look like one product.
#pragma once

#define COLOR_BACKGROUND 0x0a0d18
#define COLOR_FLOOR 0x7896eb
#define COLOR_WALL 0xc3d2f7
#define COLOR_PANEL 0x141a2b
#define COLOR_RAISED 0x212a42
#define COLOR_LINE 0x36425f
#define COLOR_TEXT 0xeef2fb
#define COLOR_MUTED 0xa3aecb
#define COLOR_ACCENT 0xf8b862
#define COLOR_ON_ACCENT 0x241300
#define COLOR_GOOD 0x5ee0a0
#define COLOR_BAD 0xff8d8d
#define COLOR_VELOCITY 0x7fd8ff
#define COLOR_WHITE 0xffffff
#define COLOR_BLACK 0x000000

// In units (see Screen).
#define MARGIN 16
#define CORNER_RADIUS 10
#define SMALL_TEXT 13
#define BODY_TEXT 15
#define TITLE_TEXT 20
