#include "robot/profile/urdf.h"

#include <expat.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/bsd.h"
#include "board/base/file.h"
#include "board/base/text.h"

enum { LINK_NAME_SIZE = 128 };

typedef struct UrdfJoint {
    char name[LINK_NAME_SIZE], type[16], parent[LINK_NAME_SIZE], child[LINK_NAME_SIZE];
    int line;
    double xyz[3], rpy[3], axis[3], lower, upper, velocity;
    bool mimics;
} UrdfJoint;

typedef struct UrdfReader {
    XML_Parser parser;
    const char *name, *tool_link;
    Error *error;
    bool failed;
    int depth;
    UrdfJoint *open; /* The joint whose element is being read, or NULL. */
    int count, link_count;
    UrdfJoint joints[URDF_MAX_JOINTS];
    char links[URDF_MAX_JOINTS + 1][LINK_NAME_SIZE];
} UrdfReader;

/* ---- The elements */

static PRINTF_LIKE(2, 3) void refuse(UrdfReader *reader, const char *format, ...)
{
    char reason[ERROR_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (!reader->failed)
        error_set(reader->error, "%s:%lu: %s", reader->name,
                  XML_GetCurrentLineNumber(reader->parser), reason);
    reader->failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

/* "" if it is missing. */
static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    }
    return "";
}

/* A missing attribute leaves the defaults. */
static void read_numbers(UrdfReader *reader, const char **attributes, const char *name, double *out,
                         int count)
{
    const char *text = attribute(attributes, name), *cursor = text;
    bool sound = true;

    for (int i = 0; *text && i < count; i++) {
        Word word = word_next(&cursor);
        char number[64];

        snprintf(number, sizeof number, "%.*s", word.length, word.start);
        sound &= text_to_real(number, &out[i]) && (count == 1 || fabs(out[i]) < 1000);
    }
    if (!sound || *text_skip_spaces(cursor))
        refuse(reader, "joint %s: %s must be %s, not '%.40s'%s", reader->open->name, name,
               count == 1 ? "a number" : "three numbers", text,
               strchr(text, '$') ? "; run xacro on the file first" : "");
}

static void read_name(UrdfReader *reader, char *out, const char *name)
{
    if (strlcpy(out, name, LINK_NAME_SIZE) >= LINK_NAME_SIZE)
        refuse(reader, "a name may have %d bytes at most", LINK_NAME_SIZE - 1);
}

static void open_joint(UrdfReader *reader, const char **attributes)
{
    if (reader->count == URDF_MAX_JOINTS) {
        refuse(reader, "there may be %d joints at most", URDF_MAX_JOINTS);
        return;
    }

    UrdfJoint *joint = reader->open = &reader->joints[reader->count++];

    *joint = (UrdfJoint){.line = (int)XML_GetCurrentLineNumber(reader->parser), .axis = {1, 0, 0}};
    read_name(reader, joint->name, attribute(attributes, "name"));
    strlcpy(joint->type, attribute(attributes, "type"), sizeof joint->type);
}

static void read_joint_part(UrdfReader *reader, const char *element, const char **attributes)
{
    UrdfJoint *joint = reader->open;

    joint->mimics |= strcmp(element, "mimic") == 0;
    if (strcmp(element, "parent") == 0) {
        read_name(reader, joint->parent, attribute(attributes, "link"));
    } else if (strcmp(element, "child") == 0) {
        read_name(reader, joint->child, attribute(attributes, "link"));
    } else if (strcmp(element, "origin") == 0) {
        read_numbers(reader, attributes, "xyz", joint->xyz, 3);
        read_numbers(reader, attributes, "rpy", joint->rpy, 3);
    } else if (strcmp(element, "axis") == 0) {
        read_numbers(reader, attributes, "xyz", joint->axis, 3);
    } else if (strcmp(element, "limit") == 0) {
        read_numbers(reader, attributes, "lower", &joint->lower, 1);
        read_numbers(reader, attributes, "upper", &joint->upper, 1);
        read_numbers(reader, attributes, "velocity", &joint->velocity, 1);
    }
}

/* The <joint> inside a <transmission> is only a reference, hence the depths. */
static void start_element(void *context, const char *element, const char **attributes)
{
    UrdfReader *reader = context;

    reader->depth++;
    if (reader->depth == 1 && strcmp(element, "robot") != 0)
        refuse(reader, "a URDF file starts with <robot>, not <%.40s>", element);
    else if (strncmp(element, "xacro:", strlen("xacro:")) == 0)
        refuse(reader, "<%.40s> is a macro; run xacro on the file first", element);
    else if (reader->depth == 2 && strcmp(element, "joint") == 0)
        open_joint(reader, attributes);
    else if (reader->depth == 2 && strcmp(element, "link") == 0 &&
             reader->link_count < LENGTH(reader->links))
        read_name(reader, reader->links[reader->link_count++], attribute(attributes, "name"));
    else if (reader->depth == 3 && reader->open)
        read_joint_part(reader, element, attributes);
}

static void end_element(void *context, const char *element)
{
    UrdfReader *reader = context;

    (void)element;
    if (--reader->depth == 1)
        reader->open = NULL;
}

/* ---- The chain */

static bool fail_joint(const UrdfReader *reader, const UrdfJoint *joint, const char *reason)
{
    return error_set(reader->error, "%s:%d: joint %s %s", reader->name, joint->line, joint->name,
                     reason);
}

/* Roll, pitch and yaw are about the fixed x, y and z, in that order. */
static Transform origin_of(const UrdfJoint *joint)
{
    static const Point axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Transform origin = transform_identity();

    for (int i = 2; i >= 0; i--)
        origin = transform_compose(&origin,
                                   transform_rotation(axes[i], (Point){0, 0, 0}, joint->rpy[i]));
    origin.shift = point_scale((Point){joint->xyz[0], joint->xyz[1], joint->xyz[2]}, 1000);
    return origin;
}

static bool add_joint(UrdfChain *chain, const UrdfReader *reader, const UrdfJoint *joint)
{
    bool slides = strcmp(joint->type, "prismatic") == 0,
         is_endless = strcmp(joint->type, "continuous") == 0;
    Point axis = {joint->axis[0], joint->axis[1], joint->axis[2]};
    double length = sqrt(point_dot(axis, axis)), unit = slides ? 1000 : 1,
           most = slides ? 5 : 2 * M_PI;

    chain->tool = transform_compose(&chain->tool, origin_of(joint));
    if (strcmp(joint->type, "fixed") == 0)
        return true;
    if (!slides && !is_endless && strcmp(joint->type, "revolute") != 0)
        return fail_joint(reader, joint, "must be revolute, continuous, prismatic or fixed");
    if (joint->mimics)
        return fail_joint(reader, joint,
                          "mimics another, which a joint before the tool link may not");
    if (length < 1e-6)
        return fail_joint(reader, joint, "has an axis of no length");
    if (!is_endless && fmax(joint->lower, -most) >= fmin(joint->upper, most))
        return fail_joint(reader, joint, "needs a <limit> whose lower is less than its upper");
    if (chain->count == CHAIN_MAX_JOINTS)
        return fail_joint(reader, joint, "is the eighth that moves, and a chain may have seven");
    for (int i = 0; i < chain->count; i++) {
        if (strcasecmp(chain->names[i], joint->name) == 0)
            return fail_joint(reader, joint, "has the name of an earlier one");
    }
    if (!joint->name[0] ||
        strlcpy(chain->names[chain->count], joint->name, URDF_NAME_SIZE) >= URDF_NAME_SIZE ||
        strpbrk(joint->name, ",\"]\n\r"))
        return fail_joint(reader, joint,
                          "needs a name of 1 to 47 bytes, without commas, quotes or brackets");
    chain->speeds[chain->count] = fmax(unit * joint->velocity, 0);
    chain->joints[chain->count++] = (ChainJoint){
        transform_direction(&chain->tool, point_scale(axis, 1 / length)), chain->tool.shift, slides,
        is_endless ? -M_PI : unit * fmax(joint->lower, -most),
        is_endless ? M_PI : unit * fmin(joint->upper, most)};
    return true;
}

/* Lists the joints from the tool link back to the root. */
static bool trace_to_root(const UrdfReader *reader, const UrdfJoint **path, int *length)
{
    for (const char *link = reader->tool_link;; link = path[(*length)++]->parent) {
        const UrdfJoint *found = NULL;

        for (const UrdfJoint *joint = reader->joints; joint < reader->joints + reader->count;
             joint++) {
            if (!joint->parent[0] || !joint->child[0])
                return fail_joint(reader, joint, "needs a <parent> and a <child> link");
            if (strcmp(joint->child, link) == 0 && found)
                return fail_joint(reader, joint, "gives its child a second parent");
            if (strcmp(joint->child, link) == 0)
                found = joint;
        }
        if (!found)
            return true;
        if (*length == reader->count)
            return fail_joint(reader, found, "is part of a loop");
        path[*length] = found;
    }
}

static bool declares_link(const UrdfReader *reader, const char *name)
{
    for (int i = 0; i < reader->link_count; i++) {
        if (strcmp(reader->links[i], name) == 0)
            return true;
    }
    return false;
}

static bool build_chain(UrdfChain *out, const UrdfReader *reader)
{
    UrdfChain chain = {.tool = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, 0}}};
    const UrdfJoint *path[URDF_MAX_JOINTS];
    int length = 0;

    if (!declares_link(reader, reader->tool_link))
        return error_set(reader->error, "%s: there is no link named '%.60s'", reader->name,
                         reader->tool_link);
    if (!trace_to_root(reader, path, &length))
        return false;
    if (length > 0 && !declares_link(reader, path[length - 1]->parent))
        return fail_joint(reader, path[length - 1], "has a parent link that is not in the file");
    while (length > 0) {
        if (!add_joint(&chain, reader, path[--length]))
            return false;
    }
    if (chain.count < CHAIN_MIN_JOINTS)
        return error_set(reader->error,
                         "%s: only %d joints move the link '%.60s', and a chain needs %d",
                         reader->name, chain.count, reader->tool_link, CHAIN_MIN_JOINTS);
    *out = chain;
    return true;
}

bool urdf_parse(UrdfChain *out, const char *name, const void *bytes, size_t size,
                const char *tool_link, Error *error)
{
    UrdfReader *reader = calloc(1, sizeof *reader);
    XML_Parser parser = XML_ParserCreate(NULL);
    bool sound = reader && parser;

    if (sound) {
        reader->parser = parser;
        reader->name = name;
        reader->tool_link = tool_link;
        reader->error = error;
        XML_SetUserData(parser, reader);
        XML_SetElementHandler(parser, start_element, end_element);
        if (XML_Parse(parser, bytes, (int)size, XML_TRUE) != XML_STATUS_OK)
            refuse(reader, "bad XML: %s", XML_ErrorString(XML_GetErrorCode(parser)));
        sound = !reader->failed && build_chain(out, reader);
    } else {
        error_set(error, "there is no memory to read %s", name);
    }
    XML_ParserFree(parser);
    free(reader);
    return sound;
}

bool urdf_load(UrdfChain *out, const char *path, const char *tool_link, Error *error)
{
    size_t size = 0;
    uint8_t *bytes = file_read_all(path, URDF_MAX_BYTES, &size, error);
    bool loaded = bytes && urdf_parse(out, path, bytes, size, tool_link, error);

    free(bytes);
    return loaded;
}
