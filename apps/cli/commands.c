/* To add a command, write its run function and give it an entry here. A flag is a field of the request and an entry
 * here. */
#include "commands.h"

#define FIELD(flag_kind, member) .kind = (flag_kind), .offset = offsetof(request, member)
#define NUMBER(member, from, to) FIELD(FLAG_NUMBER, member), .least = (from), .most = (to)
#define OUTPUT .name = "output", .letter = 'o', .value = "FILE", FIELD(FLAG_LIST, outputs)
#define LEVEL_FORMATS ".glb .gltf .obj .json .png .tmx .tmj .txt .xodr .navmesh .r16 .raw .height.png .splat.png"

static const flag level_output = {OUTPUT, .help = "Write this file (" LEVEL_FORMATS "); may be repeated"};
static const flag export_output = {OUTPUT, .is_required = true,
                                   .help = "Write this file (" LEVEL_FORMATS "); may be repeated"};
static const flag sheet_output = {OUTPUT,
                                  .help = "Draw a piece's extreme poses (.png), or a cavern's faults (.png .txt)"};
static const flag rig_output = {OUTPUT, .is_required = true,
                                .help = "Write the rigged .glb, or a .png of its poses; may be repeated"};
static const flag batch_output = {
    OUTPUT, .help = "Write a table (.csv), a report (.html) or each level ('out/{seed}.glb')"};
static const flag merge_output = {OUTPUT, .is_required = true,
                                  .help = "Write one table (.csv) or a report (.html); may be repeated"};
static const flag recipe_output = {OUTPUT, .help = "Give the recipe this name (.yaml); its assets go beside it"};

static const flag seed = {"seed", .value = "N", NUMBER(seed, 0, UINT64_MAX),
                          .help = "Which level of the recipe: any 64-bit whole number (default 1)"};
static const flag seeds = {"seeds", .value = "A..B", FIELD(FLAG_RANGE, seeds), .is_required = true,
                           .help = "The first and the last seed"};
static const flag set = {"set", .value = "KEY=VALUE", FIELD(FLAG_LIST, settings),
                         .help = "Override an option of the recipe; may be repeated"};
static const flag set_rig = {"set", .value = "KEY=VALUE", FIELD(FLAG_LIST, settings),
                             .help = "Set one of the options above; may be repeated"};
static const flag check = {"check", FIELD(FLAG_SWITCH, check), .help = "Check each level too"};
static const flag accept_changed_assets = {"accept-changed-assets", FIELD(FLAG_SWITCH, accept_changed_assets),
                                           .help = "Open a saved level although its assets have changed"};

static const flag sweep = {"sweep", .value = "KEY=A,B,C", FIELD(FLAG_LIST, sweeps),
                           .help = "Run every seed with each of these values; may be repeated"};
static const flag shard = {"shard", .value = "I/N", FIELD(FLAG_TEXT, shard),
                           .help = "Run only the Ith of N shares of the seeds; merge joins them"};
static const flag resume = {"resume", FIELD(FLAG_SWITCH, resume),
                            .help = "Keep the finished rows on Ctrl-C even in the first 10 seconds"};
static const flag compare = {"compare", .value = "A,B", FIELD(FLAG_TEXT, compare),
                             .help = "Open the report's charts on time or metric A against B"};
static const flag allow_gaps = {"allow-gaps", FIELD(FLAG_SWITCH, allow_gaps),
                                .help = "Merge although some seeds are in no table"};

static const flag until = {"until", .value = "STAGE", FIELD(FLAG_PHRASE, settings),
                           .lead = "until=", .help = "Stop a terrain after this stage, such as lattice or surface"};
static const flag chunk = {"chunk", .value = "X,Z", FIELD(FLAG_PAIR, chunk),
                           .help = "Which chunk of an unbounded terrain (default 0,0)"};

#define EDIT(name, form, text)                                                                                     \
    { name, .value = (form), FIELD(FLAG_PHRASE, edits), .lead = name " ", .help = (text) }
static const flag reroll = EDIT("reroll", "PLACE", "Draw this again: an id, or a rectangle X0,Z0,X1,Z1");
static const flag pin = EDIT("pin", "PLACE", "Keep this through rerolls, from now on");
static const flag unpin = EDIT("unpin", "PLACE", "Let rerolls change it again");
static const flag move = EDIT("move", "ID=X,Y,Z", "Move a thing or a lattice point");
static const flag remove_thing = EDIT("remove", "PLACE", "Take a thing away, or a module with its branch");
static const flag add = EDIT("add", "NAME=X,Y,Z", "Add a thing that the recipe lists");
static const flag attach = EDIT("attach", "PIECE=ID:SOCKET", "Join a module to a socket");
static const flag swap = EDIT("swap", "ID=NAME", "Put another of the recipe's models in its place");
static const flag dial = EDIT("dial", "ID.DIAL=VALUE", "Set a module's dial, from 0 to 1");
static const flag set_again = EDIT("set", "KEY=VALUE", "Change an option, and redo what depends on it");
static const flag until_again = {"until", .value = "STAGE", FIELD(FLAG_PHRASE, edits), .lead = "set until=",
                                 .help = "Take a terrain on to this stage; the last is scatter"};
static const flag edit_seed = {"seed", .value = "N", NUMBER(seed, 0, UINT64_MAX),
                               .help = "Which result of a reroll (default 1)"};

static const flag search_output = {OUTPUT, .help = "Write the best level, a gallery (.html) or the population "
                                                   "(.population.json); may be repeated"};
static const flag maximize = {"maximize", .value = "EXPR", FIELD(FLAG_TEXT, maximize),
                              .help = "A metric, or an expression of them (default: the recipe's score)"};
static const flag minimize = {"minimize", .value = "EXPR", FIELD(FLAG_TEXT, minimize),
                              .help = "The same, if less is better"};
static const flag budget = {"budget", .value = "N", NUMBER(budget, 0, 1000000000000),
                            .help = "How many levels to evaluate (default 1000)"};
static const flag search_seed = {"seed", .value = "N", NUMBER(seed, 0, UINT64_MAX),
                                 .help = "Which run of the search (default 1)"};
static const flag diverse = {"diverse", .value = "A,B", FIELD(FLAG_TEXT, diverse),
                             .help = "Keep the best level in each cell of a grid over two metrics or expressions"};
static const flag cells = {"cells", .value = "N", NUMBER(cells, 2, 32),
                           .help = "The most cells along each side of that grid (default 10)"};
static const flag population = {"population", .value = "N", NUMBER(population, 1, 1000),
                                .help = "Levels to keep without a grid (default 16)"};
static const flag from = {"from", .value = "FILE", FIELD(FLAG_TEXT, from),
                          .help = "Start from this .population.json, and by default with its aims"};
static const flag pick = {"pick", .value = "RANK", NUMBER(pick, 1, 1024),
                          .help = "Write the level of this rank (default 1, the best)"};
static const flag good = {"good", .value = "PATH...", FIELD(FLAG_FILES, good),
                          .help = "Saved levels that you like, or folders of them"};
static const flag bad = {"bad", .value = "PATH...", FIELD(FLAG_FILES, bad), .help = "Those that you do not"};
static const flag use_metrics = {"metrics", FIELD(FLAG_SWITCH, use_metrics),
                                 .help = "Learn from the levels' metrics too, and not only their pictures"};
static const flag taste_output = {OUTPUT, .help = "Write the taste to this .json file"};

static const flag port = {"port", .value = "N", NUMBER(serving.port, 0, 65535),
                          .help = "Listen on this port (default 8080); 0 takes a free one"};
static const flag host = {"host", .value = "ADDRESS", FIELD(FLAG_TEXT, serving.address),
                          .help = "Listen on this address (default 127.0.0.1); any but loopback needs a token"};
static const flag token = {"token", .value = "TOKEN", FIELD(FLAG_TEXT, serving.token),
                           .help = "What clients must send (default: the variable MAPWRIGHT_TOKEN)"};
static const flag allow_host = {"allow-host", .value = "NAME", FIELD(FLAG_LIST, serving.hosts),
                                .help = "Answer to this name too, which needs a token; may be repeated"};
static const flag workers = {"workers", .value = "N", NUMBER(serving.workers, 1, 256),
                             .help = "Requests to work on at once (default: one a processor)"};
static const flag queue = {"queue", .value = "N", NUMBER(serving.queue, 0, 512),
                           .help = "Requests that may wait for their turn (default 64)"};
static const flag max_seconds = {"max-seconds", .value = "N", NUMBER(serving.max_seconds, 1, 86400),
                                 .help =
                                     "Stop a request after this long (default 60); a search gets ten times that"};
static const flag max_body = {"max-body", .value = "SIZE", FIELD(FLAG_BYTES, serving.max_body),
                              .help = "Refuse a larger request (default 8M); music gets 16 times that"};

static const flag view = {"view", .value = "top|iso", FIELD(FLAG_CHOICE, view),
                          .help = "A .png from above, coloured by height (default), or isometric"};
static const flag overlay = {"overlay", .value = "rooms|solution", FIELD(FLAG_SET, overlays),
                             .help = "Show these over a cavern's picture or text, as in rooms,solution"};
static const flag size = {"size", .value = "PIXELS", NUMBER(picture_size, 16, 8192),
                          .help = "The longer side of a .png (default 1600)"};
static const flag no_colliders = {"no-colliders", FIELD(FLAG_SWITCH, no_colliders),
                                  .help = "Leave the collision meshes out"};
static const flag instancing = {"instancing", FIELD(FLAG_SWITCH, instancing),
                                .help = "Draw a glTF's repeated meshes with EXT_mesh_gpu_instancing"};
static const flag engine = {"engine", .value = "any|godot|unity|unreal", FIELD(FLAG_CHOICE, engine),
                            .help = "Name colliders and size heightmaps as this engine expects"};

static const flag threads = {"threads", .value = "N", NUMBER(threads, 0, 1024),
                             .help = "Threads to use (default 0: one a processor); results are the same"};
static const flag max_memory = {"max-memory", .value = "SIZE", FIELD(FLAG_BYTES, call.max_memory),
                                .help = "Fail rather than hold more memory, such as 512M (default 8G)"};
static const flag max_pieces = {"max-pieces", .value = "N", NUMBER(call.max_pieces, 1, UINT64_MAX),
                                .help = "Fail rather than place more pieces (default 1000000)"};
static const flag max_file_size = {"max-file-size", .value = "SIZE", FIELD(FLAG_BYTES, call.max_file_size),
                                   .help = "Fail rather than read a larger file (default 1G)"};

static const flag json = {"json", FIELD(FLAG_SWITCH, json), .help = "Print the result as JSON"};
static const flag json_schema = {"json", FIELD(FLAG_SWITCH, json), .help = "Print a JSON Schema for recipes"};
static const flag schema = {"schema", FIELD(FLAG_SWITCH, json), .help = "The same as --json"};
static const flag markdown = {"markdown", FIELD(FLAG_SWITCH, markdown), .help = "Print Markdown tables"};
static const flag man = {"man", FIELD(FLAG_SWITCH, man), .help = "Print the man page of all commands, in roff"};
static const flag quiet = {"quiet", 'q', FIELD(FLAG_SWITCH, quiet), .help = "Print no summary and no progress"};
static const flag help = {"help", 'h', FIELD(FLAG_SWITCH, help), .help = "Print this help"};

#define WRITING_FLAGS &view, &overlay, &size, &no_colliders, &instancing, &engine
#define WORKING_FLAGS &threads, &max_memory, &max_pieces, &max_file_size, &json, &quiet, &help

const command commands[] = {
    {
        .name = "new",
        .operands = "[GENERATOR] [FOLDER]",
        .most_operands = 2,
        .summary = "Write a commented starter recipe with its assets",
        .details = "The generator is modules and the folder is the current one, unless you name others.\n"
                   "Nothing is ever overwritten.",
        .flags = {&recipe_output, &json, &quiet, &help},
        .examples = {"my-level", "modules my-level", "-o level.yaml"},
        .run = run_new,
    },
    {
        .name = "generate",
        .operands = "RECIPE",
        .least_operands = 1,
        .most_operands = 1,
        .summary = "Make a level from a recipe and a seed",
        .details = "The extension of each output picks its format; .json saves the level for export and check.\n"
                   "With no -o, only the summary is printed.",
        .flags = {&level_output, &seed, &set, &until, &chunk, WRITING_FLAGS, WORKING_FLAGS},
        .examples = {"mine.yaml -o mine.glb -o mine.json",
                     "mine.yaml --seed 7 --set count=50 -o mine.png --view iso"},
        .run = run_generate,
    },
    {
        .name = "export",
        .operands = "LEVEL.json",
        .least_operands = 1,
        .most_operands = 1,
        .summary = "Write a saved level in other formats",
        .details = "The level is built again from its plan and its assets, with no search.",
        .flags = {&export_output, &accept_changed_assets, WRITING_FLAGS, WORKING_FLAGS},
        .examples = {"mine.json -o mine.glb", "mine.json -o poster.png --view iso --size 4000"},
        .run = run_export,
    },
    {
        .name = "edit",
        .operands = "LEVEL.json",
        .least_operands = 1,
        .most_operands = 1,
        .summary = "Change a part of a saved level and keep the rest",
        .details = "Edits may be repeated, and apply in order, pins first. If one would break a promise of the\n"
                   "level, nothing is written. -o may name the level itself.",
        .flags = {&export_output, &reroll, &pin, &unpin, &move, &remove_thing, &add, &attach, &swap, &dial,
                  &set_again, &until_again, &edit_seed, &accept_changed_assets, WRITING_FLAGS, WORKING_FLAGS},
        .examples = {"island.json --reroll 400,400,600,600 -o island.json -o island.png",
                     "mine.json --pin m7 --reroll m3 --seed 2 -o other.json",
                     "track.json --attach straight=m9:1 --dial m10.Left=0.6 -o track.json"},
        .run = run_edit,
    },
    {
        .name = "check",
        .operands = "FILE",
        .least_operands = 1,
        .most_operands = 1,
        .summary = "Verify a saved level, the level of a recipe, a Tiled map, or a kit piece",
        .details = "A level is judged by its geometry. --seed and --set apply to a recipe, and --set to the\n"
                   "properties of a .tmj or .tmx. Exits with 1 on a fault.",
        .flags = {&sheet_output, &seed, &set, &overlay, &size, &accept_changed_assets, WORKING_FLAGS},
        .examples = {"mine.json", "mine.yaml --seed 7", "kits/mine/tunnel.glb -o poses.png",
                     "cave.tmj --set movement=jump -o stuck.png"},
        .run = run_check,
    },
    {
        .name = "rig",
        .operands = "MODEL",
        .least_operands = 1,
        .most_operands = 1,
        .summary = "Give a static, straight model bones, sockets, dials and a collider",
        .details = "The options are those of a recipe's \"rig\": along (x or z); turn, slope and twist (the\n"
                   "exit's degrees); stretch (a share of the length); bones; type (of the sockets).",
        .flags = {&rig_output, &set_rig, &size, &threads, &max_memory, &max_file_size, &json, &quiet, &help},
        .examples = {"road.glb -o bendy-road.glb",
                     "road.glb --set along=x --set turn=45 -o bendy-road.glb -o poses.png"},
        .run = run_rig,
    },
    {
        .name = "batch",
        .operands = "RECIPE",
        .least_operands = 1,
        .most_operands = 1,
        .summary = "Generate a range of seeds and report on their times and metrics",
        .details = "Exits with 1 if any seed fails; the outputs are still written. -o may be repeated.\n"
                   "If a batch is killed, the same command resumes it.",
        .flags = {&seeds, &check, &batch_output, &set, &sweep, &shard, &resume, &compare, WRITING_FLAGS,
                  WORKING_FLAGS},
        .examples = {"mine.yaml --seeds 1..1000 --check -o stats.csv -o report.html",
                     "mine.yaml --seeds 1..200 --sweep count=50,100,200 -o report.html",
                     "mine.yaml --seeds 1..100 -o 'out/{seed}.glb'",
                     "mine.yaml --seeds 1..100000 --shard 1/4 -o part1.csv"},
        .run = run_batch,
    },
    {
        .name = "merge",
        .operands = "TABLE.csv... [RECIPE]",
        .least_operands = 1,
        .most_operands = SIZE_MAX,
        .summary = "Join the tables of a batch's shards into one table or report",
        .details = "The report's pictures need the recipe. Name it, with its --set values, if it has moved or if\n"
                   "the tables are not those of shards.",
        .flags = {&merge_output, &allow_gaps, &compare, &set, WORKING_FLAGS},
        .examples = {"part*.csv -o stats.csv -o report.html", "stats.csv mine.yaml -o report.html"},
        .run = run_merge,
    },
    {
        .name = "search",
        .operands = "RECIPE",
        .least_operands = 1,
        .most_operands = 1,
        .summary = "Evolve the levels of a recipe towards a score",
        .details =
            "Levels are rerolled in part, and the options under the recipe's \"vary\" are changed. An output\n"
            "with {rank} in its name is written for every level kept. Ctrl-C writes the best so far.",
        .flags = {&search_output, &maximize, &minimize, &budget, &search_seed, &diverse, &cells, &population, &from,
                  &pick, &set, &accept_changed_assets, &view, &overlay, &size, &instancing, &engine, WORKING_FLAGS},
        .examples =
            {"cavern.yaml --maximize solution_length --budget 2000 -o best.json -o best.png",
             "cavern.yaml --maximize flips --diverse lava_rooms,solution_length -o all.html -o all.population.json",
             "cavern.yaml --from all.population.json --budget 0 --pick 7 -o seventh.tmx"},
        .run = run_search,
    },
    {
        .name = "learn",
        .operands = "[FOLDER]",
        .most_operands = 1,
        .summary = "Learn a taste from saved levels that are sorted into good and bad",
        .details = "FOLDER holds good/ and bad/. A recipe with \"taste: FILE\" then has the metric taste, from 0\n"
                   "to 1, for require, score and search. With no -o, only the accuracy is printed.",
        .flags = {&good, &bad, &use_metrics, &taste_output, &accept_changed_assets, WORKING_FLAGS},
        .examples = {"sorted -o taste.json", "--good keep --bad drop/*.json --metrics -o taste.json"},
        .run = run_learn,
    },
    {
        .name = "serve",
        .operands = "FOLDER",
        .least_operands = 1,
        .most_operands = 1,
        .summary = "See, edit and play a folder's recipes in the browser, and serve levels to games",
        .details = "Nothing outside the folder is read or written. /v1/openapi.json describes the routes.",
        .flags = {&port, &host, &token, &allow_host, &workers, &queue, &max_seconds, &max_body,
                  &accept_changed_assets, &threads, &max_memory, &max_pieces, &max_file_size, &help},
        .examples = {".", "levels --port 9000"},
        .run = run_serve,
    },
    {
        .name = "describe",
        .operands = "[GENERATOR]",
        .most_operands = 1,
        .summary = "List the options that a recipe can have",
        .details = "With no generator, all are described.",
        .flags = {&json_schema, &schema, &markdown, &help},
        .examples = {"modules", "--json > recipe.schema.json"},
        .run = run_describe,
    },
    {
        .name = "complete",
        .operands = "bash|zsh|fish",
        .least_operands = 1,
        .most_operands = 1,
        .summary = "Print a script that completes this command's words in a shell",
        .details = "Installing Mapwright puts all three in place.",
        .flags = {&help},
        .examples = {"fish > ~/.config/fish/completions/mapwright.fish"},
        .run = run_complete,
    },
    {
        .name = "help",
        .operands = "[COMMAND]",
        .most_operands = 1,
        .summary = "Show the flags of a command, with examples (also --help)",
        .flags = {&man, &help},
        .examples = {"generate", "--man | man -l -"},
        .run = run_help,
    },
    {
        .name = "version",
        .summary = "Print the version (also --version)",
        .flags = {&help},
        .run = run_version,
    },
    {0},
};
