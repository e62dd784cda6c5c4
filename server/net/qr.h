// A link as a QR code, black on white with its quiet margin.
#pragma once

#include "common/base/buffer.h"

// `link` is under 2,000 bytes, so that it fits.
void qr_write_svg(Buffer *text, const char *link);
void qr_write_for_terminal(Buffer *text, const char *link);
