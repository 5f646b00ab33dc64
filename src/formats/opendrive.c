/* OpenDRIVE 1.4. Its x is our X, its y our -Z and its z our Y.
 *
 * Ids count up from 1 through the roads, junctions, signals, controllers and objects, so that no two are alike. A
 * town has tens of thousands of roads, so text goes through a buffer of our own and not through printf. */
#include "formats/formats.h"

#include "level/roads.h"

#include <string.h>

enum { BUFFER_SIZE = 128 << 10, LONGEST_ELEMENT = 2048 };

typedef struct xodr_writer {
    sink *sink;
    char *buffer, *at;
    const mw_road_network *network;
    size_t next_object;
} xodr_writer;

/* Makes room for one more element. */
static void make_room(xodr_writer *writer) {
    if (writer->at - writer->buffer < BUFFER_SIZE) return;
    sink_write(writer->sink, writer->buffer, (size_t)(writer->at - writer->buffer));
    writer->at = writer->buffer;
}

/* The compiler works out the length of a literal. */
static inline void put(xodr_writer *writer, const char *text) {
    size_t length = strlen(text);
    memcpy(writer->at, text, length); /* NOLINT(bugprone-not-null-terminated-result): part of a file */
    writer->at += length;
}

/* With zeros in front up to `least` digits. */
static inline void put_digits(xodr_writer *writer, uint64_t value, int least) {
    int count = 1;
    for (uint64_t power = 10; power <= value; power *= 10) count++;
    char *first = writer->at, *at = first + (count > least ? count : least);
    for (writer->at = at; at > first; value /= 10) *--at = (char)('0' + value % 10);
}

/* `scale` is ten to the power of `places`. Trailing zeros are left out. */
static inline void put_decimal(xodr_writer *writer, double value, int places, uint64_t scale) {
    uint64_t count = (uint64_t)(int64_t)(lesser(fabs(value), 9e18 / (double)scale) * (double)scale + 0.5);
    if (value < 0 && count > 0) *writer->at++ = '-';
    put_digits(writer, count / scale, 1);
    if (count % scale == 0) return;
    *writer->at++ = '.';
    put_digits(writer, count % scale, places);
    while (writer->at[-1] == '0') writer->at--;
}

/* Each writes the text, and then the number. */
static inline void put_integer(xodr_writer *writer, const char *text, int64_t value) {
    put(writer, text);
    if (value < 0) *writer->at++ = '-';
    put_digits(writer, (uint64_t)(value < 0 ? -value : value), 1);
}

static inline void put_metres(xodr_writer *writer, const char *text, double value) {
    put(writer, text), put_decimal(writer, value, 6, 1000000);
}

static inline void put_fine(xodr_writer *writer, const char *text, double value) {
    put(writer, text), put_decimal(writer, value, 10, 10000000000u);
}

static int64_t junction_id(const mw_road_network *network, int32_t junction) {
    return (int64_t)network->road_count + junction + 1;
}

static int64_t signal_id(const mw_road_network *network, size_t signal) {
    return (int64_t)(network->road_count + network->junction_count + signal + 1);
}

/* A controller stands for the signals of a junction that are green together, and is numbered by the first. */
static int64_t controller_id(const mw_road_network *network, size_t signal) {
    return signal_id(network, network->signal_count + signal);
}

static void put_link(xodr_writer *writer, const mw_road *road, int end) {
    const mw_road_network *network = writer->network;
    if (road->junction < 0) {
        put_integer(writer, " elementType=\"junction\" elementId=\"", junction_id(network, road->ends[end]));
        put(writer, "\"/>");
        return;
    }
    put_integer(writer, " elementType=\"road\" elementId=\"", road->ends[end] + 1);
    if (network->roads[road->ends[end]].ends[0] == road->junction)
        put(writer, "\" contactPoint=\"start\"/>");
    else
        put(writer, "\" contactPoint=\"end\"/>");
}

static void put_geometry(xodr_writer *writer, const mw_curve *curve, double start) {
    road_pose pose = curve_end(curve, 0);
    make_room(writer);
    put_metres(writer, "<geometry s=\"", start);
    put_metres(writer, "\" x=\"", pose.position.x), put_metres(writer, "\" y=\"", -pose.position.z);
    put_fine(writer, "\" hdg=\"", arc_tangent(-pose.forward.z, pose.forward.x));
    put_metres(writer, "\" length=\"", curve->length);
    if (curve_is_straight(curve)) {
        put(writer, "\"><line/></geometry>");
        return;
    }
    /* The control points ahead of the start (u) and to its left (v), then as a polynomial. */
    double u[4], v[4];
    for (int i = 1; i < 4; i++) {
        vec3 point = {curve->points[i][0] - pose.position.x, 0, curve->points[i][1] - pose.position.z};
        u[i] = vec3_dot(point, pose.forward), v[i] = -vec3_dot(point, right_of(pose.forward));
    }
    put_metres(writer, "\"><paramPoly3 aU=\"0\" bU=\"", 3 * u[1]);
    put_metres(writer, "\" cU=\"", 3 * u[2] - 6 * u[1]), put_metres(writer, "\" dU=\"", u[3] - 3 * u[2] + 3 * u[1]);
    put_metres(writer, "\" aV=\"0\" bV=\"0\" cV=\"", 3 * v[2]), put_metres(writer, "\" dV=\"", v[3] - 3 * v[2]);
    put(writer, "\" pRange=\"normalized\"/></geometry>");
}

static void put_elevations(xodr_writer *writer, const mw_road *road) {
    double start = 0, c[4];
    put(writer, "<elevationProfile>");
    for (const mw_curve *curve = road->curves; curve < road->curves + road->curve_count; curve++) {
        if (curve > road->curves) start += curve[-1].length;
        if (curve > road->curves && curve_is_level(curve) && curve_is_level(curve - 1)) continue;
        make_room(writer);
        put_metres(writer, "<elevation s=\"", start), put_metres(writer, "\" a=\"", curve->heights[0]);
        if (curve_is_level(curve)) {
            put(writer, "\" b=\"0\" c=\"0\" d=\"0\"/>");
            continue;
        }
        curve_height_cubic(curve, c);
        put_fine(writer, "\" b=\"", c[1]), put_fine(writer, "\" c=\"", c[2]), put_fine(writer, "\" d=\"", c[3]);
        put(writer, "\"/>");
    }
    put(writer, "</elevationProfile>");
}

static void put_mark(xodr_writer *writer, const char *type, const char *colour, const char *lane_change) {
    put(writer, "<roadMark sOffset=\"0\" type=\""), put(writer, type);
    put(writer, "\" weight=\"standard\" color=\""), put(writer, colour);
    put(writer, "\" width=\"0.14\" laneChange=\""), put(writer, lane_change);
    put(writer, "\"/>");
}

static void put_lane(xodr_writer *writer, const mw_road *road, const mw_lane *lane) {
    const mw_road_network *network = writer->network;
    make_room(writer);
    put_integer(writer, "<lane id=\"", lane->number);
    if (lane->type == MW_LANE_DRIVING)
        put(writer, "\" type=\"driving\" level=\"false\">");
    else
        put(writer, "\" type=\"sidewalk\" level=\"false\">");
    if (road->junction >= 0) {
        put_integer(writer, "<link><predecessor id=\"", network->lanes[lane->joins[0]].number);
        put_integer(writer, "\"/><successor id=\"", network->lanes[lane->joins[1]].number);
        put(writer, "\"/></link>");
    }
    put_metres(writer, "<width sOffset=\"0\" a=\"", lane->width), put(writer, "\" b=\"0\" c=\"0\" d=\"0\"/>");
    /* A mark lies on its lane's outer edge. */
    if (lane->type == MW_LANE_DRIVING && road->junction < 0 &&
        lane[lane->number < 0 ? 1 : -1].type == MW_LANE_DRIVING)
        put_mark(writer, "broken", "standard", "both");
    if (lane->type == MW_LANE_SIDEWALK) {
        put_metres(writer, "<height sOffset=\"0\" inner=\"", network->kerb_height);
        put_metres(writer, "\" outer=\"", network->kerb_height), put(writer, "\"/>");
    }
    put(writer, "</lane>");
}

static void put_lanes(xodr_writer *writer, const mw_road *road) {
    const mw_lane *lane = writer->network->lanes + road->first_lane, *end = lane + road->lane_count, *right = lane;
    while (right->number > 0) right++;
    double shift = right->width / 2 - right->offset; /* of the line between the left lanes and the right */
    put(writer, "<lanes>");
    if (fabs(shift) > 1e-9)
        put_metres(writer, "<laneOffset s=\"0\" a=\"", shift), put(writer, "\" b=\"0\" c=\"0\" d=\"0\"/>");
    put(writer, "<laneSection s=\"0\">");
    bool is_two_way = right > lane && right[-1].type == MW_LANE_DRIVING;
    if (right > lane) {
        put(writer, "<left>");
        for (; lane < right; lane++) put_lane(writer, road, lane);
        put(writer, "</left>");
    }
    if (is_two_way) {
        put(writer, "<center><lane id=\"0\" type=\"none\" level=\"false\">");
        put_mark(writer, road->type == MW_ROAD_AVENUE ? "solid solid" : "broken", "yellow", "none");
        put(writer, "</lane></center><right>");
    } else {
        put(writer, "<center><lane id=\"0\" type=\"none\" level=\"false\"/></center><right>");
    }
    for (; lane < end; lane++) put_lane(writer, road, lane);
    put(writer, "</right></laneSection></lanes>");
}

/* The schema wants the tunnels before the bridges. */
static void put_structures(xodr_writer *writer, const mw_road *road) {
    bool is_open = false;
    for (mw_structure wanted = MW_TUNNEL; wanted != MW_ON_GROUND; wanted--) {
        double start = 0, length = 0;
        for (uint32_t i = 0; i < road->curve_count; i++) {
            *(road->curves[i].structure == wanted ? &length : &start) += road->curves[i].length;
            if (length == 0 || (i + 1 < road->curve_count && road->curves[i + 1].structure == wanted)) continue;
            make_room(writer);
            put(writer, is_open ? "" : "<objects>"), is_open = true;
            put_metres(writer, wanted == MW_TUNNEL ? "<tunnel s=\"" : "<bridge s=\"", start);
            put_metres(writer, "\" length=\"", length);
            put_integer(writer, "\" name=\"\" id=\"",
                        controller_id(writer->network, writer->network->signal_count + writer->next_object++));
            put(writer, wanted == MW_TUNNEL ? "\" type=\"standard\" lighting=\"1\" daylight=\"0\"/>"
                                            : "\" type=\"concrete\"/>");
            start += length, length = 0;
        }
    }
    if (is_open) put(writer, "</objects>");
}

static void put_signals(xodr_writer *writer, const mw_road *road) {
    const mw_road_network *network = writer->network;
    bool is_open = false;
    for (int end = 0; end < 2; end++) {
        const mw_lane *outer = &network->lanes[road->first_lane + (end ? road->lane_count - 2 : 1)];
        if (outer->signal < 0 || network->signals[outer->signal].arm.end != end) continue;
        road_pose pose = road_end(road, end);
        vec3 aside = vec3_subtract(vec3_from_doubles(network->signals[outer->signal].position), pose.position);
        put(writer, is_open ? "" : "<signals>"), is_open = true;
        put_metres(writer, "<signal s=\"", end ? road->length : 0),
            put_metres(writer, "\" t=\"", -vec3_dot(aside, right_of(pose.forward)));
        put_integer(writer, "\" id=\"", signal_id(network, (size_t)outer->signal));
        put(writer, "\" name=\"traffic light\" dynamic=\"yes\" orientation=\""), put(writer, end ? "+" : "-");
        put(writer,
            "\" zOffset=\"2.5\" country=\"OpenDRIVE\" type=\"1000001\" subtype=\"-1\" value=\"-1\" height=\"1\" "
            "width=\"0.35\" hOffset=\"0\" pitch=\"0\" roll=\"0\">");
        put_integer(writer, "<validity fromLane=\"", end ? outer->number : 1),
            put_integer(writer, "\" toLane=\"", end ? -1 : outer->number);
        put(writer, "\"/></signal>");
    }
    if (is_open) put(writer, "</signals>");
}

static void put_road(xodr_writer *writer, const mw_road *road) {
    make_room(writer);
    put_metres(writer, "<road name=\"\" length=\"", road->length);
    put_integer(writer, "\" id=\"", road - writer->network->roads + 1);
    put_integer(writer, "\" junction=\"", road->junction < 0 ? -1 : junction_id(writer->network, road->junction));
    put(writer, "\"><link><predecessor"), put_link(writer, road, 0);
    put(writer, "<successor"), put_link(writer, road, 1), put(writer, "</link>");
    if (road->type != MW_ROAD_CORNER) {
        put_metres(writer, "<type s=\"0\" type=\"town\"><speed max=\"", 3.6 * road->speed_limit);
        put(writer, "\" unit=\"km/h\"/></type>");
    }
    put(writer, "<planView>");
    double start = 0;
    for (uint32_t i = 0; i < road->curve_count; i++)
        put_geometry(writer, &road->curves[i], start), start += road->curves[i].length;
    put(writer, "</planView>");
    put_elevations(writer, road);
    put_lanes(writer, road);
    put_structures(writer, road);
    if (road->junction < 0) put_signals(writer, road);
    put(writer, "</road>\n");
}

/* The signals of a junction follow one another. */
static bool leads_a_phase(const mw_road_network *network, size_t signal) {
    const mw_signal *signals = network->signals;
    for (size_t i = signal; i > 0 && signals[i - 1].junction == signals[signal].junction; i--)
        if (signals[i - 1].green[0] == signals[signal].green[0]) return false;
    return true;
}

static void put_controller(xodr_writer *writer, size_t first) {
    const mw_road_network *network = writer->network;
    const mw_signal *signals = network->signals;
    make_room(writer);
    put_integer(writer, "<controller name=\"\" id=\"", controller_id(network, first)), put(writer, "\">");
    for (size_t i = first; i < network->signal_count && signals[i].junction == signals[first].junction; i++)
        if (signals[i].green[0] == signals[first].green[0])
            put_integer(writer, "<control signalId=\"", signal_id(network, i)), put(writer, "\" type=\"\"/>");
    put(writer, "</controller>\n");
}

/* `signal` is the first of this junction or a later one. */
static void put_junction(xodr_writer *writer, int32_t index, size_t *signal) {
    const mw_road_network *network = writer->network;
    const mw_junction *junction = &network->junctions[index];
    put_integer(writer, "<junction name=\"\" id=\"", junction_id(network, index)), put(writer, "\">");
    for (uint32_t i = 0; i < junction->road_count; i++) {
        const mw_road *road = &network->roads[junction->first_road + i];
        make_room(writer);
        put_integer(writer, "<connection id=\"", i), put_integer(writer, "\" incomingRoad=\"", road->ends[0] + 1);
        put_integer(writer, "\" connectingRoad=\"", junction->first_road + i + 1);
        put_integer(writer, "\" contactPoint=\"start\"><laneLink from=\"",
                    network->lanes[network->lanes[road->first_lane].joins[0]].number);
        put(writer, "\" to=\"-1\"/></connection>");
    }
    for (int sequence = 0; *signal < network->signal_count && network->signals[*signal].junction == index;
         ++*signal) {
        if (!leads_a_phase(network, *signal)) continue;
        put_integer(writer, "<controller id=\"", controller_id(network, *signal));
        put_integer(writer, "\" type=\"0\" sequence=\"", sequence++), put(writer, "\"/>");
    }
    put(writer, "</junction>\n");
}

static void put_header(xodr_writer *writer) {
    const mw_road_network *network = writer->network;
    box3 bounds = BOX3_EMPTY;
    for (const mw_road *road = network->roads; road < network->roads + network->road_count; road++) {
        if (road->junction >= 0 && road->type != MW_ROAD_CORNER) continue;
        const mw_lane *outer = &network->lanes[road->first_lane + road->lane_count - 1];
        for (uint32_t i = 0; i < 4 * road->curve_count; i++) {
            vec3 point = {road->curves[i / 4].points[i % 4][0], 0, road->curves[i / 4].points[i % 4][1]};
            bounds = box3_join(bounds, box3_grown((box3){point, point}, outer->offset + outer->width / 2));
        }
    }
    put(writer, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<OpenDRIVE>\n");
    put_metres(writer, "<header revMajor=\"1\" revMinor=\"4\" name=\"\" version=\"1\" north=\"", -bounds.low.z);
    put_metres(writer, "\" south=\"", -bounds.high.z), put_metres(writer, "\" east=\"", bounds.high.x);
    put_metres(writer, "\" west=\"", bounds.low.x), put(writer, "\" vendor=\"Mapwright\"/>\n");
}

bool opendrive_write(output_set *set, const mw_level *level, const char *path) {
    const mw_road_network *network = level->roads;
    context *context = set->arena.context;
    if (!network)
        return fail(context, MW_ERROR_USAGE,
                    "%s: a %s level has no road network; only a city can be written as OpenDRIVE", path,
                    level->generator);
    xodr_writer writer = {output_set_open(set, path), .network = network};
    TRY(writer.sink && ALLOCATE_RAW(&set->arena, writer.buffer, BUFFER_SIZE + 2 * LONGEST_ELEMENT));
    writer.at = writer.buffer;
    put_header(&writer);
    for (size_t i = 0; i < network->road_count; i++) {
        if (i % 16384 == 0)
            TRY(sink_is_sound(writer.sink) &&
                progress(context, "writing roads", (double)i / (double)network->road_count));
        put_road(&writer, &network->roads[i]);
    }
    for (size_t i = 0; i < network->signal_count; i++)
        if (leads_a_phase(network, i)) put_controller(&writer, i);
    size_t signal = 0;
    for (size_t i = 0; i < network->junction_count; i++) put_junction(&writer, (int32_t)i, &signal);
    put(&writer, "</OpenDRIVE>\n");
    sink_write(writer.sink, writer.buffer, (size_t)(writer.at - writer.buffer));
    return sink_is_sound(writer.sink);
}
