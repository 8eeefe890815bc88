"""The Markdown dialect: GitHub's and Jupyter's, with `:::` markers and attributes on code spans.

The rules make tokens and nothing else. What they cannot accept becomes a `fault` token, or, where it is a
whole line, an entry in `env["faults"]`.
"""

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from . import blocks, emphasis, maths, near_misses, nesting, spans, tables, tags

INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]


def dialect() -> MarkdownIt:
    # The library drops what lies beyond its own limit, so ours, which is a fault, comes first.
    options = {"html": True, "typographer": True, "alerts": True, "maxNesting": nesting.MAX_BLOCKS + 4}
    md = MarkdownIt("commonmark", options)
    md.enable(["table", "strikethrough", "smartquotes"])
    md.use(footnote_plugin, inline=False, move_to_end=False)
    md.use(gfm_autolink_plugin)
    # `X@W.T` is a product, not an address.
    md.disable(["code", "html_block", "gfm_autolink_email"])

    block = md.block.ruler
    block.before("table", "too_deep", nesting.too_deep)
    block.before("table", "indented_code", blocks.indented_code)
    block.before("table", "marker", blocks.marker, {"alt": INTERRUPTS})
    block.before("table", "comment", blocks.comment, {"alt": INTERRUPTS})
    block.before("table", "preformatted", tags.preformatted, {"alt": INTERRUPTS})
    block.before("table", "block_tag", tags.block_tag, {"alt": INTERRUPTS})
    block.before("fence", "math_block", maths.display_maths, {"alt": INTERRUPTS})
    block.before("lheading", "keep_together", blocks.keep_together)

    inline = md.inline.ruler
    inline.before("text", "span_attributes", spans.span_attributes)
    inline.before("text", "math_inline", maths.inline_maths)
    inline.before("text", "equation_ref", maths.equation_ref)
    inline.before("text", "near_miss", near_misses.near_miss)
    inline.before("emphasis", "stars", emphasis.stars)
    inline.after("image", "loose_link", spans.loose_link)
    inline.at("html_inline", tags.inline_tag)

    core = md.core.ruler
    core.before("block", "hide_bars", tables.hide_bars)
    core.before("block", "closed_tags", tags.find_closed)
    core.after("block", "restore_bars", tables.restore_bars)
    core.after("block", "math_fences", maths.math_fences)
    core.after("inline", "too_deep", nesting.too_deep_inline)
    return md


MARKDOWN = dialect()
