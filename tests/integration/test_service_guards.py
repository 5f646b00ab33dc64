"""What `mapwright serve` refuses, limits and cancels."""

import json
import os
import select
import shutil
import subprocess
import time
from contextlib import closing

from judges import BUILD, mapwright
from serving import ENDLESS, ServiceTestCase, reply_on, serving

FORBIDDEN = (403, "forbidden")
TOKEN = "a-token-for-the-tests"


class Confinement(ServiceTestCase):
    """Sound files lie beside the served folder, so that only the guard can be why they are not used."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.beside = shutil.copytree(cls.served, cls.folder / "served-not")
        (cls.served / "door").symlink_to(cls.beside)
        (cls.served / "link.yaml").symlink_to("../served-not/cavern.yaml")
        (cls.served / "alias.yaml").symlink_to(cls.served / "cavern.yaml")
        cls.ways_out = ["../served-not", "kits/../../served-not", "door", str(cls.beside)]

    def test_no_path_leads_out(self):
        before = sorted(self.folder.rglob("*"))
        for way in self.ways_out:
            with self.subTest(way):
                for route in "generate", "inspect", "check", "stamp", "search":
                    self.assertEqual(self.server.post(route, recipe=f"{way}/cavern.yaml").refusal, FORBIDDEN)
                self.assertEqual(self.server.post("generate", level=f"{way}/a.json").refusal, FORBIDDEN)
                self.assertEqual(
                    self.server.post("save", recipe="cavern.yaml", path=f"{way}/new/a.json").refusal, FORBIDDEN
                )
                for target in way, way.replace(".", "%2e").replace("/", "%2f"):
                    self.assertEqual(self.server.get(f"files/{target}/cavern.yaml").refusal, FORBIDDEN)
                    put = self.server.ask("PUT", f"/v1/files/{target}/new.yaml", "a", {"If-None-Match": "*"})
                    self.assertEqual(put.refusal, FORBIDDEN)
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def test_no_setting_text_or_edit_leads_out(self):
        text = (self.served / "mine.yaml").read_text()
        for way in self.ways_out:
            model = f"{way}/kits/mine/tunnel.glb"
            for source in (
                {"set": {"pieces.0.file": model}},
                {"text": text.replace("kits/mine/tunnel.glb", model)},
                {"steps": [{"edits": [f"set pieces.0.file={model}"]}]},
            ):
                self.assertEqual(
                    self.server.post("generate", recipe="mine.yaml", **source).refusal, FORBIDDEN, source
                )

    def test_no_uri_in_a_model_leads_out(self):
        for folder in self.served, self.beside:
            mapwright("generate", folder / "shapes/vase.yaml", outputs=[folder / "vase.gltf"])
        model = (self.served / "vase.gltf").read_text()
        source = {"recipe": "formations/braid.yaml", "set": {"steps.0.helix.model": "../vase.gltf"}}
        self.assertEqual(self.server.post("generate", **source).status, 200)
        for way in "../served-not", "%2e%2e/served-not", "door":
            (self.served / "vase.gltf").write_text(model.replace('"vase.bin"', f'"{way}/vase.bin"'))
            self.assertEqual(self.server.post("generate", **source).refusal, FORBIDDEN)

    def test_a_link_is_followed_only_while_it_stays_inside(self):
        self.assertEqual(self.server.post("check", recipe="alias.yaml").status, 200)
        self.assertEqual(self.server.post("check", recipe="link.yaml").refusal, FORBIDDEN)
        listed = [recipe["path"] for recipe in self.server.get("recipes").json["recipes"]]
        self.assertEqual([path for path in listed if path.startswith(("alias", "link", "door"))], ["alias.yaml"])
        (self.served / "dangling.yaml").symlink_to(self.beside / "unborn.yaml")
        self.assertEqual(
            self.server.ask("PUT", "/v1/files/dangling.yaml", "a", {"If-None-Match": "*"}).refusal, FORBIDDEN
        )
        self.assertFalse((self.beside / "unborn.yaml").exists())

    def test_other_kinds_of_file_are_not_given_or_taken(self):
        (self.served / ".hidden.yaml").write_text("a")
        for path in "kits/make.py", ".hidden.yaml", ".github/work.yml":
            self.assertEqual(self.server.get(f"files/{path}").refusal, FORBIDDEN)
            self.assertEqual(
                self.server.ask("PUT", f"/v1/files/{path}", "a", {"If-None-Match": "*"}).refusal, FORBIDDEN
            )
        os.mkfifo(self.served / "pipe.yaml")
        self.assertEqual(self.server.get("files/pipe.yaml").refusal, (404, "not_found"))


class Callers(ServiceTestCase):
    def test_another_sites_host_or_origin_is_refused(self):
        own = f"localhost:{self.server.port}"
        self.assertEqual(self.server.get("recipes", {"Host": own, "Origin": f"http://{own}"}).status, 200)
        for host in "other.example", "localhost.example", "127.0.0.1.example", "localhost:1@other.example", "":
            self.assertEqual(self.server.get("recipes", {"Host": host}).refusal, FORBIDDEN, host)
        for origin in "http://other.example", "null", "http://localhost:1", f"http://{own}.example":
            for method in "POST", "OPTIONS":
                headers = {"Host": own, "Origin": origin, "Access-Control-Request-Method": "POST"}
                reply = self.server.ask(method, "/v1/generate", {"recipe": "cavern.yaml"}, headers)
                self.assertEqual(reply.refusal, FORBIDDEN, origin)
                self.assertNotIn("Access-Control-Allow-Origin", reply.headers)

    def test_a_token_is_demanded_once_it_is_given(self):
        with serving(self.served, "--token", TOKEN, "--allow-host", "levels.example") as server:
            for wrong in "", "Bearer ", f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN}{TOKEN}", TOKEN:
                self.assertEqual(server.get("recipes", {"Authorization": wrong}).refusal, (401, "token"))
            self.assertEqual(server.ask("GET", "/%761/recipes").refusal, (401, "token"))
            right = {"Authorization": f"Bearer {TOKEN}"}
            self.assertEqual(server.get("recipes", {**right, "Host": "levels.example"}).status, 200)
            self.assertEqual(server.get("recipes", {**right, "Host": "other.example"}).refusal, FORBIDDEN)

    def test_it_does_not_start_on_bad_terms(self):
        """The folder is missing where an address is given, so that not even a broken guard would listen there."""
        missing = self.folder / "missing"
        for words, message in (
            ([missing, "--host", "0.0.0.0"], "needs a token"),
            ([missing, "--host", "::"], "needs a token"),
            ([missing, "--token", "short"], "at least 16"),
            ([missing], "cannot be served"),
            ([self.served, "--port", str(self.server.port)], "another --port"),
        ):
            environment = {**os.environ, "MAPWRIGHT_TOKEN": ""}
            result = subprocess.run(
                [BUILD / "mapwright", "serve", *words], capture_output=True, text=True, timeout=60, env=environment
            )
            self.assertEqual(result.returncode, 2)
            self.assertIn(message, result.stderr)

    def test_a_body_may_be_written_as_engines_write_it(self):
        expected = self.server.post("generate", recipe="cavern.yaml", seed=7, format="txt").data
        plain = b'{"recipe": "cavern.yaml", "seed": 7, "format": "txt"}'
        for body in b"\xef\xbb\xbf" + plain, plain.replace(b"7", b"7.0"), iter([plain[:9], plain[9:]]):
            self.assertEqual(self.server.ask("POST", "/v1/generate", body).data, expected)

    def test_a_malformed_request_gets_a_json_error(self):
        start = b"POST /v1/generate HTTP/1.1\r\nHost: localhost\r\n"
        for request, status in (
            (b"no request at all\r\n\r\n", 400),
            (start + b"Content-Length: -5\r\n\r\n", 411),
            (start + b"Content-Length: 99999999999\r\n\r\n", 413),
            (start + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400),
            (b"GET /v1/files/a%00.yaml HTTP/1.0\r\nHost: localhost\r\n\r\n", 400),
        ):
            head, body = self.server.send(request).split(b"\r\n\r\n")
            self.assertEqual(int(head.split()[1]), status, request)
            self.assertTrue(json.loads(body)["error"]["message"])
        for body in (
            "",
            "[]",
            "[" * 100000,
            '{"recipe": 1}',
            '{"recipe": "cavern.yaml", "seed": -1}',
            b'{"\xff": 1}',
        ):
            self.assertEqual(self.server.ask("POST", "/v1/generate", body).refusal, (400, "request"))


class Limits(ServiceTestCase):
    def await_status(self, server, status):
        """Of a small request, which shows whether the one worker is free."""
        deadline = time.monotonic() + 30
        while (reply := server.post("check", recipe="cavern.yaml")).status != status:
            self.assertLess(time.monotonic(), deadline, reply.data)
            time.sleep(0.02)
        return reply

    def occupy(self, server, **more):
        """Gives the connection of a request that has the one worker."""
        while True:
            connection = server.begin("POST", "/v1/generate", {**ENDLESS, **more})
            if (
                not select.select([connection.sock], [], [], 0.1)[0]
                and server.post("check", recipe="cavern.yaml").status == 503
            ):
                return connection
            connection.close()

    def test_size_work_and_time_are_limited(self):
        with serving(self.served, "--max-body", "1K", "--max-seconds", "1") as server:
            large = json.dumps({"recipe": "cavern.yaml", "text": "#" * 2000}).encode()
            self.assertEqual(server.ask("POST", "/v1/generate", large).refusal, (413, "too_large"))
            self.assertEqual(server.ask("POST", "/v1/generate", b" " * 20_000_000).refusal, (413, "too_large"))
            self.assertEqual(server.ask("POST", "/v1/generate", iter([large])).refusal, (413, "too_large"))
            self.assertEqual(server.post("generate", **ENDLESS).refusal, (504, "time"))
        with serving(self.served, "--max-pieces", "30") as server:
            self.assertEqual(server.post("generate", recipe="mine.yaml").refusal, (422, "limit"))

    def test_a_full_queue_is_busy_until_the_client_goes(self):
        with serving(self.served, "--workers", "1", "--queue", "0") as server:
            connection = self.occupy(server)
            reply = server.post("check", recipe="cavern.yaml")
            self.assertEqual((reply.refusal, reply.headers["Retry-After"]), ((503, "busy"), "1"))
            self.assertEqual(server.get("recipes").status, 200)
            connection.close()
            self.await_status(server, 200)

    def test_a_later_request_on_a_channel_takes_over(self):
        with serving(self.served, "--workers", "1", "--queue", "0") as server:
            connection = self.occupy(server, channel="mine")
            self.assertEqual(server.post("check", recipe="cavern.yaml", channel="other").refusal, (503, "busy"))
            self.assertEqual(server.post("check", recipe="cavern.yaml", channel="mine").status, 200)
            self.assertEqual(reply_on(connection).refusal, (409, "superseded"))

    def test_a_search_that_is_told_to_keep_its_best_does_so_when_superseded(self):
        search = {"recipe": "cavern.yaml", "maximize": "flips", "budget": 1000000, "channel": "search"}
        for keep in False, True:
            with closing(self.server.begin("POST", "/v1/search", {**search, "keep": keep})) as connection:
                response = connection.getresponse()
                response.readline()
                self.server.post("check", recipe="cavern.yaml", channel="search")
                last = json.loads(response.read().splitlines()[-1])
            self.assertTrue(last["saved"]["plan"] if keep else last["error"]["code"] == "superseded")

    def test_a_search_ends_with_its_client_and_work_with_the_server(self):
        with serving(self.served, "--workers", "1", "--queue", "0") as server:
            search = {"recipe": "cavern.yaml", "maximize": "flips", "path": "never.json"}
            connection = server.begin("POST", "/v1/search", {**search, "budget": 1000000})
            with connection.getresponse() as response:
                self.assertIn("evaluations", json.loads(response.readline()))
                self.assertEqual(server.post("check", recipe="cavern.yaml").status, 200)
            connection.close()
            deadline = time.monotonic() + 30
            while server.post("search", recipe="cavern.yaml", maximize="flips", budget=1).status != 200:
                self.assertLess(time.monotonic(), deadline)
            self.assertFalse((self.served / "never.json").exists())
            self.addCleanup(self.occupy(server).close)
