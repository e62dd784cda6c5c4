#include "common/base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "common/base/text.h"

__attribute__((format(printf, 2, 0))) static void log_line(const char *prefix, const char *format,
                                                           va_list arguments) {
    char raw[1024];
    char printable[sizeof raw];
    vsnprintf(raw, sizeof raw, format, arguments);
    text_copy_printable(printable, sizeof printable, raw, strlen(raw));

    char stamp[32];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));
    fprintf(stderr, "%s %s%s\n", stamp, prefix, printable);
}

void log_info(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    log_line("", format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    log_line("warning: ", format, arguments);
    va_end(arguments);
}
