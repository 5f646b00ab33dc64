#include "support/small_levels.h"

const small_level small_levels[SMALL_LEVEL_COUNT] = {
    {EXAMPLE("mine"), {"count=12"}, "reroll m2", {"a.obj"}},
    {EXAMPLE("race"), {"count=14"}, "pin m3", {"a.gltf"}},
    {EXAMPLE("island"),
     {"size=[256, 60, 256]", "step=[32, 10, 32]", "resolution=33",
      "scatter=[{file: kits/nature/rock.glb, spacing: 40}]"},
     "reroll p4_4",
     {"a.r16", "a.splat.png", "a.height.png"}},
    {EXAMPLE("cavern"), {"rooms=[3, 2]", "room_size=9", "keys=1", "loops=1"}, "reroll r1_1", {"a.tmx", "a.tmj"}},
    {EXAMPLE("formations/tunnel"), {"length=40", "steps.6.scatter.count=6"}, "reroll 10..30", {NULL}},
    {EXAMPLE("shapes/rock"), {NULL}, "reroll tall", {NULL}},
    {EXAMPLE("city"), {"size=3", "block=50"}, "pin d0_0", {"a.xodr"}},
};
