"""A strict LTI 1.3 platform for the tests. It refuses whatever Moodle, Canvas or Brightspace is known to refuse.

It prints its address. A test reads its state at /state, and changes that by posting JSON there.
"""

import html
import json
import secrets
import time
import urllib.request
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

SPEC = "https://purl.imsglobal.org/spec/"
CLAIM = SPEC + "lti/claim/"
ISSUER = "https://platform.example"
Json = dict[str, Any]
Answer = tuple[int, Any]

state: Json = {"members": [], "items": [], "scores": {}, "tool": {}, "links": [], "trouble": "", "key": "first", "tokens": {}, "faults": []}
keys: Json = {}
stamps: dict[str, int] = {}
used_assertions: set[str] = set()


class Refused(Exception):
    """What the tool did would fail on a real platform."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refused(otherwise)


def key(name: str) -> Any:
    if name not in keys:
        keys[name] = rsa.generate_private_key(65537, 2048)
    return keys[name]


def from_tool(token: str, audience: str) -> Json:
    published = json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(state["tool"]["jwks_uri"]))["keys"]
    require(all(one["alg"] == "RS256" and one["use"] == "sig" and "d" not in one for one in published), "a key is not fit to publish")
    signer = next(one for one in published if one["kid"] == jwt.get_unverified_header(token)["kid"])
    claims: Json = jwt.decode(token, getattr(RSAAlgorithm, "from_jwk")(json.dumps(signer)), ["RS256"], {"require": ["iat", "exp"]}, audience=audience, issuer="client", leeway=5)
    require(claims["aud"] == audience, "there must be one audience")
    return claims


def register(tool: Json) -> Answer:
    require(tool["token_endpoint_auth_method"] == "private_key_jwt" and tool["response_types"] == ["id_token"], "the tool is of another kind")
    require(tool[SPEC + "lti-tool-configuration"]["https://canvas.instructure.com/lti/privacy_level"] == "public", "it would get no names")
    state["tool"] = tool
    return 200, {"client_id": "client", SPEC + "lti-tool-configuration": {"deployment_id": "deployment"}}


def launch_token(query: Json) -> str:
    """The hint is JSON: the `user`, any `claims` that replace the right ones, and perhaps another `key` or `alg`."""
    require([query[name] for name in ("scope", "response_type", "response_mode", "prompt", "client_id", "lti_message_hint")]
            == ["openid", "id_token", "form_post", "none", "client", "a & b"], "the login is wrong")
    require(query["redirect_uri"] in state["tool"]["redirect_uris"], "the redirection is not registered")
    hint = json.loads(query["login_hint"])
    member = next(one for one in state["members"] if one["user_id"] == hint["user"])
    roles = member.get("launches_as", member["roles"])
    claims = {
        "iss": ISSUER, "aud": ["client"], "sub": member["user_id"], "nonce": query["nonce"], "iat": int(time.time()), "exp": int(time.time()) + 60,
        "name": member["name"], "email": member.get("email"), CLAIM + "lis": {"person_sourcedid": member.get("lis_person_sourcedid")},
        CLAIM + "roles": [role if ":" in role else "http://purl.imsglobal.org/vocab/lis/v2/membership#" + role for role in roles],
        CLAIM + "version": "1.3.0", CLAIM + "deployment_id": "deployment", CLAIM + "message_type": "LtiResourceLinkRequest",
        CLAIM + "context": {"id": "context", "title": "Sample course"}, CLAIM + "custom": state["links"][-1]["custom"] if state["links"] else {},
        SPEC + "lti-ags/claim/endpoint": {"lineitems": url + "/items"},
        SPEC + "lti-nrps/claim/namesroleservice": {"context_memberships_url": url + "/members"}}
    if hint.get("links"):
        claims[CLAIM + "message_type"] = "LtiDeepLinkingRequest"
        claims[SPEC + "lti-dl/claim/deep_linking_settings"] = {"deep_link_return_url": url + "/linked", "data": "echo me"}
    algorithm = hint.get("alg", "RS256")
    signer: Any = {"none": None, "HS256": "a shared secret"}.get(algorithm, key(hint.get("key", state["key"])))
    return jwt.encode(claims | hint.get("claims", {}), signer, algorithm, {"kid": state["key"]})


def take_link(token: str) -> Answer:
    claims = from_tool(token, ISSUER)
    require(claims[SPEC + "lti-dl/claim/data"] == "echo me" and claims[CLAIM + "deployment_id"] == "deployment" and claims["nonce"], "it answers another request")
    for link in claims[SPEC + "lti-dl/claim/content_items"]:
        state["links"].append(link)
        state["items"].append(link["lineItem"] | {"id": f"{url}/items/{len(state['items'])}?type_id=2"})
    return 200, "<!doctype html><title>Linked</title>The link is made."


def grant_token(form: Json) -> Answer:
    claims = from_tool(form["client_assertion"], "https://tokens.platform.example")
    require(form["grant_type"] == "client_credentials" and claims["sub"] == "client" and claims["jti"] not in used_assertions, "the assertion is wrong")
    require(form["scope"] in state["tool"]["scope"].split(), "the scope is not registered")
    used_assertions.add(claims["jti"])
    token = secrets.token_hex()
    state["tokens"][token] = form["scope"]
    return 200, {"access_token": token, "expires_in": 3600}


def take_score(item: str, score: Json) -> Answer:
    erases = "scoreGiven" not in score
    require(erases or score["gradingProgress"] == "FullyGraded" and score["activityProgress"] == "Completed", "this would erase the grade")
    require(score["https://canvas.instructure.com/lti/submission"]["new_submission"] is False, "this would use up an attempt")
    require(erases or score["scoreGiven"] == 0 or score["scoreGiven"] > 0 and score["submission"]["submittedAt"], "this would look like late work")
    if not any(one["user_id"] == score["userId"] and not one.get("takes_no_grade") for one in state["members"]):
        return 422, "User not found in course or is not a student"
    stamp = int(datetime.fromisoformat(score["timestamp"]).timestamp())
    if stamp <= stamps.get(item + score["userId"], 0):
        state["faults"].append("a score was not newer than the last")
        return 409, "Conflict"
    stamps[item + score["userId"]] = stamp
    state["scores"][score["userId"]] = [score.get("scoreGiven"), score["scoreMaximum"]]
    return 204, ""


class Handler(BaseHTTPRequestHandler):
    def page_of(self, entries: list[Json], query: Json) -> list[Json]:
        start = int(query.get("from", 0))
        if start + 2 < len(entries):
            self.link = f'<{url}/members>; rel="first", <{url}{urlsplit(self.path).path}?from={start + 2}>; rel="next"'
        return entries[start:start + 2]

    def service(self, path: str, query: Json, body: str) -> Answer:
        scope, header, kind = {"/members": ("lti-nrps/scope/contextmembership.readonly", "Accept", "lti-nrps.v2.membershipcontainer"),
                               "/items": ("lti-ags/scope/lineitem.readonly", "Accept", "lis.v2.lineitemcontainer")}.get(
                                   path, ("lti-ags/scope/score", "Content-Type", "lis.v1.score"))
        require(self.headers["User-Agent"] and self.headers[header] == f"application/vnd.ims.{kind}+json", "a header is wrong")
        if state["tokens"].get(self.headers["Authorization"].removeprefix("Bearer ")) != SPEC + scope:
            return 401, "Unauthorized"
        if path == "/members":
            return 200, {"members": self.page_of(state["members"], query)}
        if path == "/items":
            return 200, self.page_of(state["items"], query)
        require(path.endswith("/scores") and query == {"type_id": "2"}, "/scores goes before the query")
        trouble = state["trouble"]
        state["troubled"] = trouble
        if trouble == "hangs":
            time.sleep(30)
        failures = {"hangs": (504, ""), "fails": (500, "Out of order"), "limits": (403, "403 Forbidden (Rate Limit Exceeded)")}
        return failures.get(trouble) or take_score(path, json.loads(body))

    def answer(self, path: str, query: Json, body: str) -> Answer:
        if path == "/state":
            state.update(json.loads(body or "{}"))
            return 200, state
        if path == "/configuration":
            return 200, {"issuer": ISSUER, "authorization_endpoint": url + "/auth?site=1", "token_endpoint": url + "/token", "jwks_uri": url + "/keys",
                         "authorization_server": "https://tokens.platform.example", "registration_endpoint": url + "/register"}
        if path == "/register":
            require(self.headers["Authorization"] == "Bearer invited", "the registration token is missing")
            return register(json.loads(body))
        if path == "/keys":  # With no "alg", as Brightspace has it.
            numbers = json.loads(getattr(RSAAlgorithm, "to_jwk")(key(state["key"]).public_key()))
            return 200, {"keys": [{"kty": "RSA", "kid": state["key"], "n": numbers["n"], "e": numbers["e"]}]}
        if path == "/course":
            login = state["tool"]["initiate_login_uri"] + "?" + urlencode({"iss": ISSUER, "login_hint": query["hint"], "lti_message_hint": "a & b"})
            return 200, f'<!doctype html><title>Course</title><iframe src="{html.escape(login)}" width="370" height="700"></iframe>'
        if path == "/auth":
            fields = {"id_token": launch_token(query), "state": query["state"]}
            inputs = "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in fields.items())
            form = f'<!doctype html><form method="post" action="{query["redirect_uri"]}">{inputs}</form><script>document.forms[0].submit()</script>'
            return 200, fields if self.headers["Accept"] == "application/json" else form
        if path == "/linked":
            return take_link(dict(parse_qsl(body))["JWT"])
        if path == "/token":
            return grant_token(dict(parse_qsl(body)))
        return self.service(path, query, body) if path.startswith(("/members", "/items")) else (404, "")

    def do_GET(self) -> None:
        self.link = ""
        address = urlsplit(self.path)
        try:
            status, content = self.answer(address.path, dict(parse_qsl(address.query)), self.rfile.read(int(self.headers["Content-Length"] or 0)).decode())
        except (Refused, KeyError, StopIteration, jwt.PyJWTError) as error:
            state["faults"].append(f"{address.path}: {error!r}")
            status, content = 400, repr(error)
        text = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if isinstance(content, str) else "application/json")
        self.send_header("Content-Length", str(len(text)))
        if self.link:
            self.send_header("Link", self.link)
        self.end_headers()
        self.wfile.write(text)

    do_POST = do_GET


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
url = f"http://localhost:{server.server_port}"  # For a browser, another site than 127.0.0.1.
print(url, flush=True)
server.serve_forever()
