import subprocess
import sys

AFTER_A_COMMAND = """
import sys
from cityscape.cli import main
assert main(["faces"]) == 0
assert main(["simulate", "--games", "1", "--json"]) == 0
assert not {"pandas", "scipy", "statsmodels"} & sys.modules.keys()
import jupyter_server.serverapp
print("rfc3987_syntax.syntax_helpers" in sys.modules)
"""


def test_a_command_waits_for_no_slow_import_that_it_does_not_use():
    done = subprocess.run(
        [sys.executable, "-c", AFTER_A_COMMAND], capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines()[-1] == "False"
