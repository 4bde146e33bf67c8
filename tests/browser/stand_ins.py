"""Local stand-ins for a search engine and the sites that it finds. It is a proxy, so any host name reaches it."""

import threading
from contextlib import contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

# Browsers insist on HTTPS for the best-known engines' names, and not for this one's.
SEARCH = "http://www.baidu.com/s?wd="
_FIELDS = (
    "<textarea>unsent draft</textarea><div contenteditable>unsent note</div><input value='unsent value'>"
)


def _page(url):
    given = {name: values[0] for name, values in parse_qs(url.query).items()}
    if words := escape(given.get("wd", "")):
        topic = words.split()[0]
        page = f"http://docs.example.org/{topic}?session=unsent"
        return f"""<title>{words}</title><a href="http://mail.example.org/inbox">Mail</a>
            <div><h3><a href="{page}">Guide to {words}</a></h3><p>{words}</p></div>
            <div><a target=_blank href="/link?url=http://forum.example.org/{topic}"><h3>Ask {topic}</h3></a></div>"""
    if "url" in given:
        return f"<script>location.replace('{escape(given['url'])}')</script>"
    name = escape(f"{url.hostname}{url.path}")
    return f"<title>Page {name}</title><main>Words of {name} {_FIELDS}<a href='http://unsent.example.org/'>Onward</a></main>"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(_page(urlsplit(self.path)).encode())

    def log_message(self, *_):
        pass


@contextmanager
def stand_in_web():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
