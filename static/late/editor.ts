// CodeMirror, set up for short Python cells. Loaded when a cell first comes into view.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Pygments' class names, so that one style sheet colours both kinds of code.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "nf" },
]);

/** Tells the style sheet how far each line is indented. */
const indents = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    [...doc.toString().matchAll(/(?<=^|\n) +/g)].map(({ 0: spaces, index }) =>
      Decoration.line({ attributes: { style: `--indent: ${Math.min(spaces.length, 16)}` } }).range(index),
    ),
  ),
);

const LABEL = "Python code. Shift+Enter runs it. Press Escape, then Tab, to leave.";

function makeEditor(parent: HTMLElement, doc: string, onEdit: (text: string) => void, onRun: () => void) {
  const run = () => {
    onRun();
    return true;
  };
  // Tab indents only once the student has clicked or typed here, so tabbing through a slide never sticks.
  let editing = false;
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      keymap.of([
        { key: "Shift-Enter", run },
        { key: "Mod-Enter", run },
        {
          key: "Tab",
          run: (view) => editing && indentMore(view),
          shift: (view) => editing && indentLess(view),
        },
        ...closeBracketsKeymap,
        // The page keys are a clicker's, and a cell is never a page long.
        ...defaultKeymap.filter(({ key }) => !key?.startsWith("Page")),
        ...historyKeymap,
      ]),
      EditorView.domEventObservers({
        mousedown: () => {
          editing = true;
        },
        keydown: ({ key }) => {
          if (key !== "Tab" && key !== "Shift") editing = key !== "Escape";
        },
        blur: () => {
          editing = false;
        },
      }),
      lineNumbers(),
      EditorView.lineWrapping,
      indents,
      history(),
      closeBrackets(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      pythonLanguage,
      syntaxHighlighting(colours),
      EditorView.contentAttributes.of({ "aria-label": LABEL, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(update.state.doc.toString())),
    ],
  });
  return {
    replace: (insert: string) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
  };
}

export type MakeEditor = typeof makeEditor;
export type Editor = ReturnType<MakeEditor>;
Object.assign(window, { slateworkEditor: makeEditor });
