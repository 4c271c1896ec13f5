"""What pytest does before it loads its plugins, and what the servers' kernels do first."""

import gc
import sys

# By default Python looks for garbage every 700 objects, which is a tenth of the suite's time.
gc.set_threshold(100_000)
# jsonschema does without this module, which takes seconds to build grammars that nothing here uses.
sys.modules.setdefault("rfc3987_syntax", None)
