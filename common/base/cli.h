// A program's flags, declared once: the table drives parsing and --help.
#pragma once

#include <stdbool.h>

#include "common/base/error.h"

#define EXIT_USAGE 2 // a wrong call or a bad file

#define CLI_LIST_SIZE 64

typedef struct {
    const char *items[CLI_LIST_SIZE];
    int count;
} CliList;

// Set one of `flag`, `integer`, `number`, `text`, `choice` or `list`. What it points to holds the
// default, which --help shows.
typedef struct {
    const char *name;     // without the dashes
    const char *argument; // for --help, such as "FILE"; not needed with `choices`
    const char *help;
    bool *flag;
    int *integer;
    double *number;
    double min, max; // for `integer` and `number`; a default outside them is not shown
    const char **text;
    int *choice;                // an index into `choices`
    const char *const *choices; // ends with NULL
    CliList *list;              // for a flag that may be repeated
} CliOption;

typedef struct {
    const char *program;
    const char *usage;        // what follows the program's name
    const char *summary;      // one sentence
    const CliOption *options; // ends with a row whose name is NULL
    const char **operand;     // receives the one optional argument; NULL if there is none
    void (*more_help)(void);  // prints the end of --help; may be NULL
} Cli;

// Returns only for a right call: exits 0 after --help or --version, and EXIT_USAGE otherwise.
void cli_parse(const Cli *cli, int argc, char **argv);

// Prints "program: message" on stderr and exits with EXIT_USAGE.
_Noreturn void cli_fail(const Cli *cli, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
