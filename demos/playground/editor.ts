import { indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorState, type Extension } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';

const colours = HighlightStyle.define([
  { tag: tags.comment, color: '#8496aa' },
  { tag: tags.string, color: 'var(--green)' },
  { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--red)' },
  { tag: tags.number, color: 'var(--yellow)' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.className], color: '#8cc3ff' },
]);

const theme = EditorView.theme(
  {
    '&': { height: '100%', color: '#d5dde6' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55' },
    '.cm-gutters': { backgroundColor: 'var(--surface)', color: '#5d7085', border: 'none' },
    '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: '#ffffff08' },
    '&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': { backgroundColor: '#2f4a68' },
  },
  { dark: true },
);

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor(parent: Element, run: () => void) {
    const runKey = (key: string) => ({
      key,
      run() {
        run();
        return true;
      },
    });
    this.#extensions = [
      keymap.of([runKey('Mod-Enter'), runKey('Mod-s'), indentWithTab]),
      basicSetup,
      javascript(),
      syntaxHighlighting(colours),
      theme,
      EditorView.contentAttributes.of({ 'aria-label': 'Code' }),
    ];
    this.#view = new EditorView({ parent });
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  /** Also forgets what could be undone. */
  open(code: string): void {
    this.#view.setState(EditorState.create({ doc: code, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  selectLine(number: number): void {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(number, doc.lines));
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }
}
