"""Templates that are rendered as modules and kept for a while, as the board's are."""

import weakref
from typing import Any

from jinja2 import Template
from jinja2.environment import TemplateModule


def module_of(template: Template, values: dict[str, Any]) -> Any:
    """As `template.make_module`, but it is freed at once when dropped. Its macros end with it.

    A template's macros and its context refer to each other. Left so, every old board would wait
    for a full garbage collection, which `hosting.py` makes rare.
    """
    context = template.new_context(values)
    module = TemplateModule(template, context)
    weakref.finalize(module, context.vars.clear)
    return module
