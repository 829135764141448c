"""Subinterpreters, which differ between versions of Python."""

import subprocess
import sys

import pytest

INNER = "try: import urlesc\nexcept ImportError as error: print(error, flush=True)"


@pytest.mark.parametrize("first", ["", "import urlesc"])
@pytest.mark.parametrize(
    ("module", "call"),
    [
        # This one shares the GIL, as those of mod_wsgi do.
        ("_testcapi", "run_in_subinterp"),
        ("concurrent.interpreters", "create().exec"),
    ],
)
def test_a_subinterpreter_refuses_the_import_and_the_main_one_works(module, call, first):
    pytest.importorskip(module)
    code = f"""{first}
import {module}
{module}.{call}({INNER!r})
import urlesc
try: urlesc.decode("%")
except urlesc.Error: print(urlesc.encode("a b"))
"""
    # The timeout turns a hang into a failure.
    output = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=300)
    refusal, answer = output.splitlines()
    assert "subinterpreter" in refusal
    assert answer == "a%20b"
