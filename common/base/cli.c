#include "common/base/cli.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/text.h"

// What getopt_long returns for each flag; beyond any character.
enum {
    CODE_HELP = 256,
    CODE_VERSION,
    CODE_FIRST_OPTION
};

void cli_fail(const Cli *cli, const char *format, ...) {
    char raw[1024];
    char printable[sizeof raw];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text_copy_printable(printable, sizeof printable, raw, strlen(raw));
    fprintf(stderr, "%s: %s\n", cli->program, printable);
    exit(EXIT_USAGE);
}

static void add_argument(Buffer *text, const CliOption *option) {
    for (int i = 0; option->choices && option->choices[i]; i++) {
        buffer_printf(text, "%s%s", i ? "|" : "", option->choices[i]);
    }
    buffer_add(text, option->argument && !option->choices ? option->argument : "");
}

static void print_default(const CliOption *option) {
    double number = option->integer ? *option->integer : option->number ? *option->number : NAN;
    const char *text = option->choice ? option->choices[*option->choice]
                       : option->text ? *option->text
                                      : NULL;
    if (number >= option->min && number <= option->max) {
        printf(" (default %.10g)", number);
    } else if (text) {
        printf(" (default %s)", text);
    }
}

static void print_help(const Cli *cli) {
    printf("Usage: %s %s\n%s\n\nOptions:\n", cli->program, cli->usage, cli->summary);
    for (const CliOption *option = cli->options; option->name; option++) {
        Buffer call = {0};
        buffer_printf(&call, "--%s ", option->name);
        add_argument(&call, option);
        printf("  %-26s  %s", call.text, option->help);
        print_default(option);
        putchar('\n');
        buffer_free(&call);
    }
    printf("  %-26s  Print this help\n  %-26s  Print the version\n", "--help", "--version");
    if (cli->more_help) {
        cli->more_help();
    }
}

static double read_number(const Cli *cli, const CliOption *option, const char *text) {
    char *end;
    double value = strtod(text, &end);
    bool in_range = value >= option->min && value <= option->max;
    if (end == text || *end || !in_range || (option->integer && value != floor(value))) {
        cli_fail(cli, "--%s is \"%s\"; it must be a %snumber from %.10g to %.10g", option->name,
                 text, option->integer ? "whole " : "", option->min, option->max);
    }
    return value;
}

static int read_choice(const Cli *cli, const CliOption *option, const char *text) {
    for (int i = 0; option->choices[i]; i++) {
        if (strcmp(text, option->choices[i]) == 0) {
            return i;
        }
    }
    Buffer choices = {0};
    add_argument(&choices, option);
    cli_fail(cli, "--%s is \"%s\"; it must be one of %s", option->name, text, choices.text);
}

static void store(const Cli *cli, const CliOption *option, const char *text) {
    if (option->flag) {
        *option->flag = true;
    } else if (option->integer) {
        *option->integer = (int)read_number(cli, option, text);
    } else if (option->number) {
        *option->number = read_number(cli, option, text);
    } else if (option->choice) {
        *option->choice = read_choice(cli, option, text);
    } else if (option->text) {
        *option->text = text;
    } else if (option->list->count < CLI_LIST_SIZE) {
        option->list->items[option->list->count++] = text;
    } else {
        cli_fail(cli, "--%s may be given at most %d times", option->name, CLI_LIST_SIZE);
    }
}

static _Noreturn void fail_unknown(const Cli *cli, const char *given) {
    if (optopt >= CODE_HELP) {
        cli_fail(cli, "%s takes no value", given);
    }
    if (optopt) {
        cli_fail(cli, "unknown option -%c; see --help", optopt);
    }
    Suggestion nearest = {.word = given + strspn(given, "-")};
    suggestion_offer(&nearest, "help");
    for (const CliOption *option = cli->options; option->name; option++) {
        suggestion_offer(&nearest, option->name);
    }
    cli_fail(cli, "unknown option %s; the nearest is --%s", given, nearest.best);
}

static struct option *getopt_table(const Cli *cli) {
    int count = 0;
    while (cli->options[count].name) {
        count++;
    }
    struct option *table = allocate(count + 3, sizeof *table);
    for (int i = 0; i < count; i++) {
        int takes = cli->options[i].flag ? no_argument : required_argument;
        table[i] = (struct option){cli->options[i].name, takes, NULL, CODE_FIRST_OPTION + i};
    }
    table[count] = (struct option){"help", no_argument, NULL, CODE_HELP};
    table[count + 1] = (struct option){"version", no_argument, NULL, CODE_VERSION};
    return table;
}

void cli_parse(const Cli *cli, int argc, char **argv) {
    struct option *table = getopt_table(cli);
    for (int code; (code = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (code == CODE_HELP || code == 'h') {
            print_help(cli);
            exit(EXIT_SUCCESS);
        } else if (code == CODE_VERSION) {
            printf("%s %s\n", cli->program, HEPTAGON_VERSION);
            exit(EXIT_SUCCESS);
        } else if (code == ':') {
            cli_fail(cli, "%s needs a value; see --help", argv[optind - 1]);
        } else if (code == '?') {
            fail_unknown(cli, argv[optind - 1]);
        }
        store(cli, &cli->options[code - CODE_FIRST_OPTION], optarg);
    }
    free(table);
    if (cli->operand && optind < argc) {
        *cli->operand = argv[optind++];
    }
    if (optind < argc) {
        cli_fail(cli, "unexpected argument \"%s\"; see --help", argv[optind]);
    }
}
