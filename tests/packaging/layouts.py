"""What the C compiler makes of the public structs."""
import sys

from harness import ROOT

sys.path.insert(0, str(ROOT / "tools/bindings"))
from api import read_api  # noqa: E402

API = read_api()


def c_layouts(test):
    """Each struct's size under its name, and each field's offset under STRUCT.FIELD."""
    asked = {name: f"sizeof({name})" for name in API.structs}
    asked |= {f"{name}.{field.name}": f"offsetof({name}, {field.name})"
              for name, fields in API.structs.items() for field in fields}
    body = "".join(f'printf("%zu ", {expression});' for expression in asked.values())
    source = test.write("layouts.c", "#include <shudder/scene.h>\n#include <shudder/shudder.h>\n"
                                     f"#include <stdio.h>\nint main(void) {{ {body} }}")
    test.out("cc", "-I", ROOT / "include", source, "-o", "layouts")
    return dict(zip(asked, map(int, test.out("./layouts").split()), strict=True))
