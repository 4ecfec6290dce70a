"""openapi-core must read the values that our client wrote, in every style. `.ci/http` runs this.

The sections are those of OpenAPI 3.1.1.
"""

import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pytest
from openapi_core import OpenAPI
from openapi_core.testing import MockRequest
from werkzeug.datastructures import ImmutableMultiDict

Request = dict[str, Any]

API = OpenAPI.from_file_path(str(Path(__file__).parent.parent / "operations" / "styles.yaml"))
LINES = Path(os.environ["REQUESTS"]).read_text(encoding="utf-8").split("\n")
REQUESTS = [json.loads(line) for line in LINES if line.startswith("{")]
STYLES = [path.split("/")[1] for path in API.spec["paths"].keys() if "-" in path]

# "Style Examples" has the members of an exploded object under their own names, as in
# `R=100&G=200`. openapi-core looks for them under the name of the parameter.
WITHOUT_OBJECT = ["query-form-exploded", "cookie-form-exploded"]


def has_empty_value(request: Request) -> bool:
    """By "Style Examples", an empty value is `color=` or `;color`.

    openapi-core reads the first as a list of one item or refuses it, and does not know the second.
    """
    values = request["values"]
    return not (values["text"] and values["list"] and all(values["list"]))


def pairs(text: str, separator: str) -> ImmutableMultiDict[str, str]:
    """The pairs of a query or of cookies. openapi-core splits their values, which stay escaped until then."""
    found = [pair.partition("=") for pair in text.split(separator) if pair]
    return ImmutableMultiDict([(unquote(key), value) for key, _, value in found])


def path_values(style: str, path: str) -> dict[str, str]:
    """openapi-core wants these under the expressions of RFC 6570, such as `;list*`.

    By "Path Templating", a template has only the name, so its own router never finds them.
    """
    prefix = "." if "label" in style else ";" if "matrix" in style else ""
    suffix = "*" if prefix and style.endswith("exploded") else ""
    names = [prefix + name + suffix for name in ["text", "list", "object"]]
    return dict(zip(names, path.split("/")[2:]))


def unescaped(value: Any) -> Any:
    if isinstance(value, list):
        return [unquote(item) for item in value]
    return unquote(value) if isinstance(value, str) else value


@pytest.mark.parametrize("style", STYLES)
def test_openapi_core_reads_the_same_values(style: str) -> None:
    place = style.split("-")[0]
    requests = [it for it in REQUESTS if it["uri"].split("?")[0].split("/")[1] == style]
    requests = [it for it in requests if not has_empty_value(it)]
    assert len(requests) >= 20
    for request in requests:
        path, _, query = request["uri"].partition("?")
        result = API.unmarshal_request(
            MockRequest(
                "http://localhost",
                "get",
                path,
                view_args=path_values(style, path),
                args=pairs(query.replace("%7C", "|") if "pipe" in style else query, "&"),
                headers=request["headers"],
                cookies=pairs(request["headers"].get("cookie", ""), "; "),
            )
        )
        left_out = ["object"] if style in WITHOUT_OBJECT else []
        assert [error.name for error in result.errors] == left_out, request
        read = getattr(result.parameters, place)
        assert read, request
        for name, value in read.items():
            assert (value if place == "header" else unescaped(value)) == request["values"][name], request
