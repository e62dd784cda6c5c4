// Prints the JSON Schema of scenes or of commands, from the tables that the server reads them by.
// `cmake --build build-test --target schema` rewrites the files in docs/schema.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/protocol/scene_json.h"
#include "server/room/commands.h"

static cJSON *single(const char *name, cJSON *value) {
    cJSON *schema = cJSON_CreateObject();
    json_add(schema, name, value);
    return schema;
}

static cJSON *of_type(const char *type) {
    return single("type", json_text(type));
}

static cJSON *bounded(const char *type, const char *min_name, double min, const char *max_name,
                      double max) {
    cJSON *schema = of_type(type);
    json_add(schema, min_name, json_exact(min));
    json_add(schema, max_name, json_exact(max));
    return schema;
}

static cJSON *number_between(bool whole, double min, double max) {
    return bounded(whole ? "integer" : "number", "minimum", min, "maximum", max);
}

static cJSON *array_of(cJSON *items, int min, int max) {
    cJSON *schema = bounded("array", "minItems", min, "maxItems", max);
    json_add(schema, "items", items);
    return schema;
}

static cJSON *either(cJSON *a, cJSON *b) {
    cJSON *both = cJSON_CreateArray();
    json_append(both, a);
    json_append(both, b);
    return single("anyOf", both);
}

static cJSON *closed_object(cJSON *properties) {
    cJSON *schema = of_type("object");
    json_add(schema, "properties", properties);
    json_add(schema, "additionalProperties", cJSON_CreateFalse());
    return schema;
}

static cJSON *one_of_words(const char *const *words) {
    cJSON *array = cJSON_CreateArray();
    while (*words) {
        json_append(array, json_text(*words++));
    }
    return single("enum", array);
}

static cJSON *field_schema(const Field *field) {
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_INTEGER:
        return number_between(field->kind == FIELD_INTEGER, field->min, field->max);
    case FIELD_BOOLEAN:
        return of_type("boolean");
    case FIELD_TEXT:
        return field->max > 0 ? bounded("string", "minLength", field->min, "maxLength", field->max)
                              : of_type("string");
    case FIELD_CHOICE:
        return one_of_words(field->choices);
    case FIELD_VECTOR:
        return array_of(number_between(false, -field->max, field->max), 2, 2);
    default:
        return single("$ref", json_text(field->schema));
    }
}

static cJSON *with_fields(cJSON *properties, const Field *fields) {
    for (const Field *field = fields; field && field->name; field++) {
        json_add(properties, field->name, field_schema(field));
    }
    return properties;
}

static cJSON *parameter_schema(const Parameter *parameter) {
    cJSON *schema = number_between(parameter_is_whole(parameter), parameter->min, parameter->max);
    if (parameter->may_be_auto) {
        schema = either(schema, single("const", json_text("auto")));
    }
    char description[200];
    snprintf(description, sizeof description, parameter->unit[0] ? "%s (%s)" : "%s%s",
             parameter->help, parameter->unit);
    json_add(schema, "description", json_text(description));
    json_add(schema, "default", setting_to_json(parameter, parameter->initial));
    return schema;
}

static cJSON *document(const char *id, const char *title) {
    cJSON *schema = single("$schema", json_text("http://json-schema.org/draft-07/schema#"));
    json_add(schema, "$id", json_text(id));
    json_add(schema, "title", json_text(title));
    return schema;
}

static cJSON *scene_schema(void) {
    cJSON *all = single("format", single("const", json_integer(SCENE_FORMAT)));
    cJSON *live = cJSON_CreateObject();
    for (const Parameter *parameter = PARAMETERS; parameter->name; parameter++) {
        json_add(all, parameter->name, parameter_schema(parameter));
        if (!parameter->start_only) {
            char pointer[80];
            snprintf(pointer, sizeof pointer, "#/properties/%s", parameter->name);
            json_add(live, parameter->name, single("$ref", json_text(pointer)));
        }
    }
    cJSON *ball = closed_object(with_fields(cJSON_CreateObject(), BALL_FIELDS));
    json_add(all, "start", array_of(ball, 1, MAX_BALLS));

    cJSON *schema = document("scene.schema.json", "A Heptagon scene");
    json_add(schema, "type", json_text("object"));
    json_add(schema, "properties", all);
    json_add(schema, "additionalProperties", cJSON_CreateFalse());
    json_add(schema, "definitions", single("live", closed_object(live)));
    return schema;
}

static cJSON *command_schema(const CommandSpec *spec) {
    cJSON *properties = single("type", single("const", json_text(spec->name)));
    json_add(properties, "id", single("$ref", json_text("#/definitions/id")));
    cJSON *schema = closed_object(with_fields(properties, spec->fields));
    cJSON *required = cJSON_AddArrayToObject(schema, "required");
    json_append(required, json_text("type"));
    for (const Field *field = spec->fields; field && field->name; field++) {
        if (field->required) {
            json_append(required, json_text(field->name));
        }
    }
    return schema;
}

static cJSON *commands_schema(void) {
    cJSON *schema = document("command.schema.json", "A message to a Heptagon server");
    cJSON *commands = cJSON_AddArrayToObject(schema, "oneOf");
    for (int i = 0; command_at(i); i++) {
        json_append(commands, command_schema(command_at(i)));
    }
    cJSON *text = bounded("string", "minLength", 0, "maxLength", MAX_ID_LENGTH);
    json_add(schema, "definitions", single("id", either(of_type("number"), text)));
    return schema;
}

int main(int argc, char **argv) {
    if (argc != 2 || (strcmp(argv[1], "scene") != 0 && strcmp(argv[1], "command") != 0)) {
        fputs("Usage: print-schema scene|command\n", stderr);
        return 2;
    }
    cJSON *schema = strcmp(argv[1], "scene") == 0 ? scene_schema() : commands_schema();
    char *text = cJSON_Print(schema);
    puts(text);
    free(text);
    cJSON_Delete(schema);
    return EXIT_SUCCESS;
}
