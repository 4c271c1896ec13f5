import subprocess
import sys

AFTER_A_COMMAND = """
import sys
from cityscape.cli import main
assert main(["faces"]) == 0
import jupyter_server.serverapp
print("rfc3987_syntax.syntax_helpers" in sys.modules)
"""


def test_a_command_loads_jupyter_without_its_slowest_import():
    done = subprocess.run(
        [sys.executable, "-c", AFTER_A_COMMAND], capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines()[-1] == "False"
