"""What each route of `mapwright serve` gives, judged by the command and by the OpenAPI description."""

import io
import json
import re
import shutil
import subprocess
import zipfile

import jsonschema
from judges import BUILD, ROOT, mapwright
from serving import ServiceTestCase, serving

DESCRIPTION = json.loads((ROOT / "apps/server/openapi.json").read_text())
SMALL_CAVERN = {"recipe": "cavern.yaml", "set": {"rooms": [2, 2], "keys": 0}}
SMALL = {
    "mine.yaml": {"count": 12},
    "island.yaml": {"resolution": 65},
    "cavern.yaml": {"rooms": [3, 2]},
    "cities/coast.yaml": {},
    "shapes/vase.yaml": {},
    "formations/braid.yaml": {},
}


def strictly(schema):
    """With no member allowed in a reply that the description leaves out."""
    if isinstance(schema, list):
        return [strictly(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {"additionalProperties": "properties" not in schema, **{key: strictly(schema[key]) for key in schema}}


class DescribedTestCase(ServiceTestCase):
    def call(self, route, **body):
        """Posts a request that must succeed, and holds it and the reply to the description."""
        operation = DESCRIPTION["paths"][f"/v1/{route}"]["post"]
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        jsonschema.Draft202012Validator({**DESCRIPTION, **schema}).validate(body)
        reply = self.server.post(route, **body)
        self.assertEqual(reply.status, 200, reply.data[:2000])
        content = operation["responses"]["200"]["content"]
        if "*/*" in content:
            return reply.data
        kind = reply.headers["Content-Type"]
        values = [json.loads(line) for line in reply.data.splitlines()] if "ndjson" in kind else [reply.json]
        for value in values:
            self.assert_described(value, content[kind]["schema"])
        return values if "ndjson" in kind else reply.json

    def assert_described(self, value, schema):
        schemas = {name: strictly(each) for name, each in DESCRIPTION["components"]["schemas"].items()}
        jsonschema.Draft202012Validator({"components": {"schemas": schemas}, **schema}).validate(value)

    def by_command(self, command, path, *flags, settings=None, name="level.json"):
        for key, value in (settings or {}).items():
            flags += ("--set", f"{key}={json.dumps(value)}")
        mapwright(command, self.served / path, *flags, outputs=[self.served / name])
        return (self.served / name).read_bytes()


class Description(DescribedTestCase):
    def test_it_has_the_routes_and_methods_that_the_server_has(self):
        self.assertEqual(self.server.get("openapi.json").json, DESCRIPTION)
        table = re.findall(r'\{"(/v1/[^"]*)", \.', (ROOT / "apps/server/service.c").read_text())
        self.assertEqual(table, [path.removesuffix("{path}") for path in DESCRIPTION["paths"]])
        for path, item in DESCRIPTION["paths"].items():
            reply = self.server.ask("DELETE", path.replace("{path}", "mine.yaml"))
            self.assertEqual(reply.refusal, (405, "method"))
            self.assertEqual(set(reply.headers["Allow"].lower().split(", ")) - {"head"}, set(item) - {"parameters"})
        self.assertEqual(self.server.get("nothing").refusal, (404, "not_found"))

    def test_it_has_the_members_that_each_route_takes(self):
        def members(schema):
            if "$ref" in schema:
                return members(DESCRIPTION["components"]["schemas"][schema["$ref"].split("/")[-1]])
            parts = schema.get("allOf", []) + schema.get("oneOf", [])[:1]
            return set(schema.get("properties", [])).union(*map(members, parts))

        for path, item in DESCRIPTION["paths"].items():
            if "post" in item:
                error = self.server.ask("POST", path, {"unheard_of": 1}).json
                self.assert_described(error, {"$ref": "#/components/schemas/Error"})
                taken = set(error["error"]["message"].split("some of: ")[1].split())
                self.assertEqual(
                    taken, members(item["post"]["requestBody"]["content"]["application/json"]["schema"])
                )


class Levels(DescribedTestCase):
    def test_each_format_of_each_generator_is_the_commands(self):
        for recipe, settings in SMALL.items():
            source = {"recipe": recipe, "seed": 3, "set": settings}
            facts = self.call("inspect", **source)
            for extension in facts["formats"]:
                with self.subTest(recipe=recipe, format=extension):
                    flags, name = ("--seed", 3, "--size", 64), f"level.{extension}"
                    expected = self.by_command("generate", recipe, *flags, settings=settings, name=name)
                    self.assertTrue(self.call("generate", **source, format=extension, size=64) == expected)
            self.assertEqual(facts["saved"], json.loads((self.served / "level.json").read_text()))
            self.assertEqual((facts["hash"], facts["metrics"]), (facts["saved"]["hash"], facts["saved"]["metrics"]))

    def test_output_options_are_the_commands_flags(self):
        for recipe, flags, options in (
            ("mine.yaml", ["--no-colliders"], {"format": "glb", "colliders": False}),
            ("formations/braid.yaml", ["--instancing"], {"format": "glb", "instancing": True}),
            ("mine.yaml", ["--view", "iso", "--size", 48], {"format": "png", "view": "iso", "size": 48}),
            ("cavern.yaml", ["--overlay", "solution"], {"format": "txt", "overlay": ["solution"]}),
            ("cavern.yaml", ["--seed", 2**64 - 1], {"format": "json", "seed": str(2**64 - 1)}),
        ):
            expected = self.by_command("generate", recipe, *flags, name=f"level.{options['format']}")
            self.assertTrue(self.call("generate", recipe=recipe, **options) == expected, options)

    def test_a_zip_has_the_files_beside_the_one_named(self):
        self.by_command("generate", "cavern.yaml", name="cave.tmx")
        with zipfile.ZipFile(
            io.BytesIO(self.call("generate", recipe="cavern.yaml", format="tmx", name="cave", zip=True))
        ) as archive:
            self.assertEqual(len(archive.namelist()), 2)
            for name in archive.namelist():
                self.assertEqual(archive.read(name), (self.served / name).read_bytes())

    def test_steps_are_the_commands_edits(self):
        self.by_command("generate", "mine.yaml", name="first.json")
        self.by_command("edit", "first.json", "--reroll", "m12", "--seed", 5, name="second.json")
        expected = self.by_command("edit", "second.json", "--set", "count=45", name="third.glb")
        steps = [{"edits": ["reroll m12"], "seed": 5}, {"edits": ["set count=45"]}]
        for source in {"recipe": "mine.yaml"}, {"level": "first.json"}:
            self.assertTrue(self.call("edit", **source, steps=steps) == expected)
        refused = self.server.post("edit", recipe="mine.yaml", steps=[{"edits": ["reroll m9999"]}])
        self.assertEqual(refused.refusal, (400, "input"))

    def test_an_error_has_its_place_and_its_status(self):
        reply = self.server.post("generate", recipe="new.yaml", text="generator: cavern\n\nromos: 3\n")
        error = reply.json["error"]
        self.assertEqual((reply.status, error["file"], error["line"], error["column"]), (400, "new.yaml", 3, 1))
        unmet = {"require": ["flips < 0"], "attempts": 1}
        self.assertEqual(self.server.post("generate", recipe="cavern.yaml", set=unmet).refusal, (422, "rules"))
        self.assertEqual(self.server.post("generate", recipe="new.yaml").refusal, (404, "not_found"))
        masked = self.server.get("files/new.yaml", {"Mapwright-Status": "header"})
        self.assertEqual((masked.refusal, masked.headers["Mapwright-Status"]), ((200, "not_found"), "404"))

    def test_a_check_finds_a_trap_in_a_map(self):
        report = self.call("check", **SMALL_CAVERN)
        tiles = self.call("inspect", **SMALL_CAVERN)["tile_map"]["tiles"]
        self.assertEqual((report["ok"], report["traps"]), (True, []))
        self.assertEqual(
            {tile for tile, digit in zip("".join(tiles), "".join(report["reach"]), strict=True) if digit != "0"},
            {"."},
        )

        document = json.loads(self.call("generate", **SMALL_CAVERN, format="tmj"))
        layers = {layer["name"]: layer for layer in document["layers"]}
        start = next(thing for thing in layers["objects"]["objects"] if thing["type"] == "start")
        x, y = (int(start[axis]) // document["tilewidth"] for axis in "xy")
        data, width = layers["tiles"]["data"], document["width"]
        for step in -1, 1, -width, width:
            data[y * width + x + step] = data[0]
        report = self.call("check", map=document)
        self.assertEqual((report["ok"], report["traps"]), (False, [[x, y]]))

    def test_a_changed_recipe_or_asset_is_loaded_again(self):
        kit = shutil.copytree(self.served / "kits/mine", self.served / "own/kits/mine")
        recipe = shutil.copy(self.served / "mine.yaml", self.served / "own/mine.yaml")

        def state():
            return self.call("stamp", recipe="own/mine.yaml")["stamp"], self.server.post(
                "inspect", recipe="own/mine.yaml"
            ).json.get("hash")

        states = [state()]
        self.assertEqual(state(), states[0])
        for change in (
            lambda: recipe.write_text(recipe.read_text().replace("count: 40", "count: 20")),
            (kit / "tunnel.glb").unlink,
            lambda: shutil.copy(kit / "track.glb", kit / "tunnel.glb"),
        ):
            change()
            states.append(state())
        self.assertEqual([len(set(column)) for column in zip(*states, strict=True)], [4, 4])
        self.assertEqual([level is None for _, level in states], [False, False, True, False])

    def test_a_search_reports_and_saves_what_the_command_finds(self):
        *lines, last = self.call("search", **SMALL_CAVERN, seed=4, maximize="flips", budget=40, path="best.json")
        self.assertTrue(lines and not any("done" in line for line in lines))
        self.assertEqual((last["done"], last["evaluations"], last["score"]), (True, 40, last["metrics"]["flips"]))
        flags = "--seed", 4, "--maximize", "flips", "--budget", 40
        expected = self.by_command("search", "cavern.yaml", *flags, settings=SMALL_CAVERN["set"])
        self.assertEqual((self.served / "best.json").read_bytes(), expected)
        unsaved = self.call("search", **SMALL_CAVERN, seed=4, maximize="flips", budget=40)[-1]
        self.assertEqual(unsaved["saved"], json.loads(expected))

    def test_a_taste_is_what_the_command_learns(self):
        piles = {
            kind: [{**SMALL_CAVERN, "seed": seed} for seed in seeds]
            for kind, seeds in (("good", range(6)), ("bad", range(6, 12)))
        }
        for kind, sources in piles.items():
            for source in sources:
                self.call("save", **source, path=f"sorted/{kind}/{source['seed']}.json")
        learnt = self.call("learn", **piles, metrics=True, path="taste.json")
        self.assertEqual((learnt["good"], learnt["bad"]), (6, 6))
        self.assertEqual((self.served / "taste.json").read_bytes(), self.by_command("learn", "sorted", "--metrics"))


class Files(DescribedTestCase):
    def test_recipes_and_levels_are_listed(self):
        (self.served / "broken.yaml").write_text("# Half\n# typed.\n# More.\nrooms: [1,\n}\ngenerator: cavern\n")
        (self.served / "other.json").write_text('{"name": {"generator": "cavern"}}')
        self.call("save", **SMALL_CAVERN, path="listed.json")
        listing = self.server.get("recipes").json
        self.assert_described(listing, {"$ref": "#/components/schemas/Listing"})
        recipes = {recipe["path"]: recipe for recipe in listing["recipes"]}
        self.assertEqual(set(recipes), {str(path.relative_to(self.served)) for path in self.served.rglob("*.yaml")})
        self.assertEqual(
            recipes["broken.yaml"], {"path": "broken.yaml", "generator": "cavern", "about": "Half typed."}
        )
        self.assertIn({"path": "listed.json", "generator": "cavern"}, listing["levels"])

    def test_options_are_described_as_by_the_command(self):
        self.assertEqual(
            self.server.get("describe?generator=city").data.decode(), mapwright("describe", "city", "--json")
        )
        self.assertEqual(self.server.get("describe?generator=town").refusal, (400, "input"))

    def test_a_file_that_has_changed_is_never_replaced(self):
        def put(text, **headers):
            return self.server.ask(
                "PUT",
                "/v1/files/new/caf%C3%A9%20+.yml",
                text,
                {name.replace("_", "-"): value for name, value in headers.items()},
            )

        path = self.served / "new/café +.yml"
        self.assertEqual(put("a").refusal, (428, "condition"))
        first = put("a", If_None_Match="*").json["etag"]
        self.assertEqual(put("b", If_None_Match="*").refusal, (412, "changed"))
        path.write_text("theirs")
        path.chmod(0o640)
        self.assertEqual((put("b", If_Match=first).refusal, path.read_text()), ((412, "changed"), "theirs"))
        read = self.server.get("files/new/caf%C3%A9%20+.yml")
        self.assertEqual(self.call("stamp", recipe="new/café +.yml")["etag"], read.headers["ETag"])
        self.assertEqual((put("b", If_Match=read.headers["ETag"]).status, path.read_text()), (200, "b"))
        self.assertEqual((list(path.parent.iterdir()), path.stat().st_mode & 0o777), ([path], 0o640))

    def test_a_level_is_saved_where_the_command_can_open_it(self):
        saved = self.call("save", recipe="mine.yaml", path="kept/a.json")
        self.assertTrue(
            self.by_command("export", "kept/a.json", name="a.glb") == self.call("generate", recipe="mine.yaml")
        )
        again = {"level": "kept/a.json", "steps": [{"edits": ["reroll m12"]}], "path": "kept/a.json"}
        self.assertEqual(self.server.post("save", **again).refusal, (412, "changed"))
        edited = self.call("save", **again, etag=saved["etag"])
        self.assertNotEqual(edited["hash"], saved["hash"])
        self.assertEqual(self.call("inspect", level="kept/a.json")["hash"], edited["hash"])
        self.assertEqual(self.server.post("save", **again, etag=saved["etag"]).refusal, (412, "changed"))

    def test_an_installed_program_finds_its_page(self):
        page = self.folder / "prefix/share/mapwright/workbench"
        page.mkdir(parents=True)
        (page / "index.html").write_text("<p>Here")
        (self.folder / "prefix/bin").mkdir()
        with serving(self.served, program=shutil.copy(BUILD / "mapwright", self.folder / "prefix/bin")) as server:
            reply = server.ask("GET", "/")
            self.assertEqual((reply.data, reply.headers["Content-Type"]), (b"<p>Here", "text/html; charset=utf-8"))
            self.assertEqual(server.ask("GET", "/../../../bin/mapwright").refusal, (403, "forbidden"))


class ExampleClient(ServiceTestCase):
    def test_it_plays_on_when_the_server_goes_away(self):
        (self.served / "small.yaml").write_text("generator: cavern\nsolver: clingo\nrooms: [2, 1]\nroom_size: 8\n")
        command = [BUILD / "tests/example_client", "127.0.0.1", str(self.server.port), "small.yaml"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=self.served, **pipes) as client:
            expected = self.server.post("generate", recipe="small.yaml", format="txt").data.decode()
            self.assertEqual(client.stdout.read(len(expected)), expected)
            self.assertEqual(client.stdout.readline(), "Seed 1, from the server\n")
            self.server.stop()
            rest = client.communicate("\n\n")[0]
        self.assertTrue(rest.endswith("#\nSeed 3, from the native solver\n"), rest)
        self.assertEqual(client.returncode, 0)
