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
_SIGN_OUT = "<a href='/logout'>Sign out</a>"
# Nothing in these addresses says whether the page is private.
PRIVATE_PAGES = {
    "http://portal.example.org/start": "<title>Unsent</title><input name=who><input type=password>",
    "http://late.example.org/": """<title>Unsent</title>
        <script>setTimeout(() => document.body.innerHTML = "<input type=password>", 1200)</script><p>Unsent</p>""",
    "http://post.example.org/": "<title>Unsent (3) - ada@example.org</title>Dear Ada",
    "http://letters.example.org/": f"<title>Unsent</title>{_SIGN_OUT}<a>Inbox (2)</a><a>Drafts</a>",
    "http://thrift.example.org/home": f"<title>Unsent</title>{_SIGN_OUT}<p>Kontostand 1.204,50 €</p>",
    "http://mutual.example.org/": "<title>Unsent</title>Welcome<footer>Member FDIC</footer>",
}
# These have private words in their addresses, or some of a private page's signs.
PUBLIC_PAGES = {
    "http://data.worldbank.example.org/indicator": "<title>Growth</title>Trade balance $4.20",
    "http://go.drugbank.example.org/drugs/1": "<title>Aspirin</title>A drug",
    "http://docs.example.org/en/5.0/topics/auth/": "<title>Authentication</title>Users",
    "http://forms.example.org/howto/login": "<title>Forms</title><input type=password><pre>&lt;input></pre>",
    "http://course.example.org/cells": f"<title>Cells</title>{_SIGN_OUT}<a>Inbox</a>Cells divide",
}


def _page(url):
    pages = PRIVATE_PAGES | PUBLIC_PAGES
    if url.geturl() in pages:
        return pages[url.geturl()]
    if url.query == "wd=every+kind":
        return "".join(f"<div><h3><a href='{page}'>{page}</a></h3></div>" for page in pages)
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
