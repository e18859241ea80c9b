"""The client on a bad connection. A scripted server on this machine stands in for the daemon or a proxy."""

import email.utils
import http.client
import http.server
import os
import pickle
import subprocess
import sys
import threading
import time
import unittest
from unittest import mock

from paddock import Paddock, PaddockError

URL = os.environ["PADDOCK_URL"]
HANG_UP = b""


def answer(status, body=b"{}", headers=""):
    return f"HTTP/1.1 {status} X\r\nContent-Length: {len(body)}\r\n{headers}\r\n".encode() + body


class ScriptedServer(http.server.HTTPServer):
    """Sends the next of `answers` to each request, and keeps the requests' headers."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.server.requests.append(self.headers)
            self.wfile.write(self.server.answers.pop(0))

        do_POST = do_GET

    def __init__(self, test, *answers):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.answers, self.requests = list(answers), []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()
        test.addCleanup(self.server_close)
        test.addCleanup(self.shutdown)


def run_python(*args, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    return subprocess.run([sys.executable, *args], env={**environment, **variables}, capture_output=True, text=True)


class Connection(unittest.TestCase):
    def setUp(self):
        patcher = mock.patch("time.sleep")
        self.sleep = patcher.start()
        self.addCleanup(patcher.stop)

    def test_an_error_can_cross_to_another_process(self):
        with self.assertRaises(PaddockError) as raised:
            Paddock(URL).plan(world={"generator": "valet"}, vehicle="trailor")
        copy = pickle.loads(pickle.dumps(raised.exception))
        self.assertEqual((copy.status, copy.pointer, str(copy)), (422, "/vehicle", str(raised.exception)))

    def test_a_stream_that_is_cut_raises(self):
        events = b'event: snapshot\ndata: {"tick":0}\n\nevent: tick\ndata: {"tick":1}\n\n'
        plain = b"HTTP/1.1 200 OK\r\n\r\n" + events
        chunked = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n" % (len(events), events)
        for stream in (plain, plain + b'event: tick\ndata: {"ti', chunked, chunked + b"0\r\n\r\n"):
            names = []
            with self.assertRaisesRegex(ConnectionError, "first_tick=1"):
                names.extend(name for name, _ in Paddock(ScriptedServer(self, stream).url).events("a"))
            self.assertEqual(names, ["snapshot", "tick"])

    def test_only_other_machines_are_reached_through_a_proxy(self):
        proxy = ScriptedServer(self, answer(200))
        program = "import sys, paddock; paddock.Paddock(sys.argv[1], token='secret').request('GET', '/v1/session')"
        for url in (URL, URL.replace("127.0.0.1", "localhost"), "http://class.invalid"):
            self.assertEqual(run_python("-c", program, url, http_proxy=proxy.url).stderr, "")
        self.assertEqual([request["Host"] for request in proxy.requests], ["class.invalid"])

    def test_retry_after_may_be_seconds_a_date_or_nonsense(self):
        now = 1_800_000_000
        dates = [email.utils.formatdate(now + seconds, usegmt=True) for seconds in (30, -30)]
        busy = [answer(503, headers=f"Retry-After: {value}\r\n") for value in ("7", *dates, "soon", "-1")]
        with mock.patch.object(time, "time", return_value=now):
            Paddock(ScriptedServer(self, *busy, answer(200)).url).request("GET", "/")
        self.assertEqual([call.args[0] for call in self.sleep.call_args_list], [7, 30, 0, 1, 1])

    def test_what_creates_is_sent_again_with_the_same_key(self):
        cut_short = answer(201, b'{"id":"a"}')[:-3]
        created = [answer(201, b'{"id":"a"}'), answer(201, b'{"id":"b"}')]
        for route in ("/v1/matches", "/v1/matches/1/forks", "/v1/assignments/1/problems/graded-1/attempts"):
            server = ScriptedServer(self, HANG_UP, cut_short, answer(502), answer(503), *created)
            self.assertEqual([Paddock(server.url).request("POST", route, {}).id for _ in "ab"], ["a", "b"])
            *first, second = [request["Idempotency-Key"] for request in server.requests]
            self.assertEqual(len(set(first)), 1)
            self.assertNotIn(second, first)

    def test_a_match_whose_answer_was_lost_starts_once(self):
        paddock, read = Paddock(URL), http.client.HTTPResponse.read
        before = paddock.request("GET", "/v1/matches").matches
        losses = [ConnectionResetError(), ConnectionAbortedError()]

        def read_or_lose(response):
            text = read(response)
            if losses:
                raise losses.pop()
            return text

        with mock.patch.object(http.client.HTTPResponse, "read", read_or_lose):
            match = paddock.start_match("valet", agents={"driver": {"agent": "remote"}})
        ids = [each.id for each in paddock.request("GET", "/v1/matches").matches]
        self.assertEqual(ids, [match.id, *(each.id for each in before)])
        self.assertEqual(paddock.seat(match, "driver").match_id, match.id)

    def test_nothing_else_is_sent_again_and_nothing_for_ever(self):
        for route, tries in (("/v1/students/1/token", 1), ("/v1/series", 3)):
            server = ScriptedServer(self, *[HANG_UP] * 4)
            with self.assertRaises(ConnectionError):
                Paddock(server.url, retries=2).request("POST", route, {})
            self.assertEqual(len(server.requests), tries)

    def test_a_starter_that_gets_no_seat_says_why_in_one_line(self):
        for args, cause in (
            ((URL.replace("http://", ""), "--against", "expart"), "Did you mean"),
            ((ScriptedServer(self, answer(401)).url,), "PADDOCK_TOKEN"),
        ):
            ran = run_python("truck.py", *args)
            self.assertRegex(ran.stderr, rf"\A.*{cause}.*\n\Z")
            self.assertEqual(ran.returncode, 1)

    def test_rules_may_come_from_a_file_that_powershell_wrote(self):
        with open("rules.json", "w", encoding="utf-16") as file:
            file.write('{"douse_radios": 5}')
        self.assertIn("douse_radios", run_python("truck.py", URL, "--rules", "rules.json").stderr)
        self.assertIn("a .json file", run_python("truck.py", URL, "--rules", "{douse_radius:5}").stderr)
