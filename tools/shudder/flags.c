/* Flags, from a table: reading them, and their help. */
#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>

#include "output.h"
#include "takes/transform.h"

enum { MOST_FLAGS = 48, FIRST_CODE = 256 };

static const struct subcommand *running;

void set_subcommand(const struct subcommand *subcommand) { running = subcommand; }

void bad_usage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("shudder: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nTry `shudder %s%s--help`.\n", running ? running->name : "",
            running ? " " : "");
    exit(EXIT_BAD_USAGE);
}

const char *read_switch(char *text, void *to) {
    (void)text;
    *(bool *)to = true;
    return NULL;
}

const char *read_text(char *text, void *to) {
    *(const char **)to = text;
    return *text ? NULL : "some text";
}

const char *read_number(char *text, void *to) {
    char *end;
    double number = *(double *)to = strtod(text, &end);
    return end > text && !*end && isfinite(number) ? NULL : "a number, such as 0.5";
}

const char *read_positive(char *text, void *to) {
    char *slash = strchr(text, '/');
    double over = 1, *number = to;
    if (slash) *slash = '\0';
    bool good = !read_number(text, number) && (!slash || !read_number(slash + 1, &over));
    if (good && *number > 0 && over > 0 && isfinite(*number /= over)) return NULL;
    return "a number above 0, such as 24, 29.97 or 30000/1001";
}

const char *read_seconds(char *text, void *to) {
    return read_number(text, to) || *(double *)to < 0 ? "a number of seconds, 0 or more" : NULL;
}

const char *read_count(char *text, void *to) {
    double number;
    if (read_number(text, &number) || number < 1 || number > UINT32_MAX || number != floor(number))
        return "a whole number, 1 or more";
    *(uint32_t *)to = (uint32_t)number;
    return NULL;
}

const char *read_rotation_order(char *text, void *to) {
    return shdf_parse_rotation_order(text, to) ? NULL : "X, Y and Z in some order, such as ZXY";
}

static void print_flag(const struct flag *flag) {
    char letter[] = {'-', flag->letter, ',', 0}, form[64];
    snprintf(form, sizeof form, "--%s %s", flag->name, flag->value ? flag->value : "");
    printf("  %3s %-22s %s\n", flag->letter ? letter : "", form, flag->help);
}

static _Noreturn void print_help(const struct flag *flags) {
    printf("Usage: shudder %s%s%s%s\n%s\n", running->name, *running->operands ? " " : "",
           running->operands, flags->name ? " [OPTION]..." : "", running->summary);
    if (running->details) printf("\n%s\n", running->details);
    puts("\nOptions:");
    for (; flags->name; flags++) print_flag(flags);
    print_flag(&(struct flag){.name = "help", .letter = 'h', .help = "show this help"});
    struct output out;
    output_open(&out, NULL);
    exit(output_close(&out, true) ? EXIT_SUCCESS : EXIT_BAD_INPUT);
}

static void take_flag(const struct flag *flag) {
    char given[256];
    snprintf(given, sizeof given, "%s", optarg ? optarg : "");
    const char *wanted = flag->read(optarg, flag->to);
    if (wanted) bad_usage("--%s takes %s, not \"%s\"", flag->name, wanted, given);
}

/* getopt_long takes any unique start of a name. Then a new flag would break scripts, and bench
 * would read --camera as --cameras. */
static void refuse_abbreviation(char **argv, const char *name) {
    const char *word = argv[optind - (optarg == argv[optind - 1] ? 2 : 1)];
    int length = (int)strcspn(word, "=");
    if ((size_t)length != strlen("--") + strlen(name))
        bad_usage("%s has no option %.*s; did you mean --%s?", running->name, length, word, name);
}

char **read_flags(int argc, char **argv, const struct flag *flags) {
    struct option options[MOST_FLAGS + 2] = {{"help", no_argument, NULL, 'h'}};
    char letters[2 * MOST_FLAGS + 3] = ":h", *letter = letters + 2;
    int count = 0;
    for (; count < MOST_FLAGS && flags[count].name; count++) {
        const struct flag *flag = &flags[count];
        options[count + 1] = (struct option){flag->name, flag->value ? required_argument : 0, NULL,
                                             flag->letter ? flag->letter : FIRST_CODE + count};
        if (flag->letter) *letter++ = flag->letter;
        if (flag->letter && flag->value) *letter++ = ':';
    }
    for (int code, index = -1; (code = getopt_long(argc, argv, letters, options, &index)) != -1;
         index = -1) {
        if (code == 'h') print_help(flags);
        if (code == ':') bad_usage("%s needs a value", argv[optind - 1]);
        if (code == '?' && (optopt == 'h' || optopt >= FIRST_CODE))
            bad_usage("%s: that option takes no value", argv[optind - 1]);
        if (code == '?' && optopt) bad_usage("%s has no option -%c", running->name, optopt);
        if (code == '?') bad_usage("%s has no option %s", running->name, argv[optind - 1]);
        for (int i = 0; i < count; i++) {
            if (options[i + 1].val != code) continue;
            if (index >= 0) refuse_abbreviation(argv, flags[i].name);
            take_flag(&flags[i]);
        }
    }
    if (argc - optind < running->fewest) bad_usage("%s needs %s", running->name, running->operands);
    if (argc - optind > running->most)
        bad_usage("%s does not expect \"%s\"", running->name, argv[optind + running->most]);
    output_spare(argv[optind]);
    return argv + optind;
}
