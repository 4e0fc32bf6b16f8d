// The binding round CodeMirror. It decides nothing: src/views/editor does. Offsets are UTF-16 units, and lines end in LF.
import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, diagnosticCount, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type StateEffect, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { classHighlighter, tagHighlighter, tags } from "@lezer/highlight";
import { StyleModule } from "style-mod";
import { changesBetween } from "./changes.ts";
import { languageOf } from "./languages.ts";

/** What the editor asks of Rust. Structured values cross as JSON. */
export interface Host {
  edited(keyed: string): void;
  /** The editor keeps no history: the document has one for all its files. */
  undo(): void;
  redo(): void;
  /** True if the paste was dealt with. */
  pastedOverAll(text: string): boolean;
  complete(at: number): Promise<string | undefined>;
  help(at: number): Promise<string | undefined>;
  fix(finding: number): void;
}

type Ranged<T> = { from: number; to: number; value: T };
type Underline = Ranged<[severity: Diagnostic["severity"], message: string, fix: string | null]>;
type Completions = Ranged<[label: string, detail: string, insert: string][]>;

// CodeMirror would add a <style>, which the Content-Security-Policy blocks. A constructed sheet is allowed.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [sheet];
StyleModule.mount = (_root, modules) => {
  sheet.replaceSync(
    [modules]
      .flat()
      .map((module) => module.getRules())
      .join("\n"),
  );
};

const fromHost = Annotation.define<boolean>();

export class Editor {
  private readonly view = new EditorView();
  private readonly parked = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  private path?: string;

  constructor(private readonly host: Host) {}

  get dom(): HTMLElement {
    return this.view.dom;
  }

  /** Switches to a file, keeping each one's cursor, and brings its text up to date. */
  show(path: string, text: string): void {
    const { view } = this;
    if (path !== this.path) {
      if (this.path !== undefined) this.parked.set(this.path, { state: view.state, scroll: view.scrollSnapshot() });
      const parked = this.parked.get(path);
      view.setState(parked?.state ?? this.newState(path, text));
      view.dispatch({ effects: parked?.scroll ?? EditorView.scrollIntoView(0) });
      this.path = path;
    }
    const shown = view.state.doc.toString();
    if (shown !== text) view.dispatch({ changes: changesBetween(shown, text), annotations: fromHost.of(true) });
  }

  /** Another folder has been opened, so its paths mean other files. */
  forget(): void {
    this.parked.clear();
    this.path = undefined;
  }

  underline(json: string): void {
    const diagnostics = (JSON.parse(json) as Underline[]).map(
      ({ from, to, value: [severity, message, fix] }, index) => ({
        from,
        to,
        severity,
        message,
        actions: fix ? [{ name: fix, apply: () => this.host.fix(index) }] : [],
      }),
    );
    if (diagnostics.length + diagnosticCount(this.view.state) === 0) return;
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  select(from: number, to: number): void {
    const { view } = this;
    view.dispatch({ selection: { anchor: to, head: from } });
    // By the next frame the editor is on screen, whichever view or pane hid it.
    requestAnimationFrame(() => {
      const y = view.hasFocus ? "nearest" : "center";
      view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head, { y }) });
      if (!document.activeElement?.closest("[data-keeps-focus]")) view.focus();
    });
  }

  private newState(path: string, doc: string): EditorState {
    const { host } = this;
    const extensions = [
      EditorState.lineSeparator.of("\n"),
      EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
      EditorView.contentAttributes.of({ "aria-label": `Text of ${path}`, tabindex: "0" }),
      EditorView.lineWrapping,
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
      languageOf(path),
      syntaxHighlighting(classHighlighter),
      syntaxHighlighting(tagHighlighter([{ tag: tags.monospace, class: "tok-code" }])),
      autocompletion({
        icons: false,
        override: [
          async ({ pos }) => {
            const found: Completions | null = JSON.parse((await host.complete(pos)) ?? "null");
            return (
              found && {
                from: found.from,
                to: found.to,
                options: found.value.map(([label, detail, apply]) => ({ label, detail, apply })),
              }
            );
          },
        ],
      }),
      hoverTooltip(async (_view, at) => {
        const help: Ranged<string> | null = JSON.parse((await host.help(at)) ?? "null");
        if (!help) return null;
        const dom = Object.assign(document.createElement("p"), { className: "field-help", textContent: help.value });
        return { pos: help.from, end: help.to, create: () => ({ dom }) };
      }),
      EditorView.domEventHandlers({
        paste(event, { state }) {
          const { from, to } = state.selection.main;
          return to - from === state.doc.length && host.pastedOverAll(event.clipboardData?.getData("text") ?? "");
        },
        beforeinput({ inputType, data }, view) {
          // From the browser's Edit menu. The keys are the page's, since they work outside the editor too.
          if (inputType === "historyUndo" || inputType === "historyRedo") {
            host[inputType === "historyUndo" ? "undo" : "redo"]();
            return true;
          }
          // Left to type over highlighted text, Chromium adds inline styles, which the Content-Security-Policy refuses.
          if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
          view.dispatch(view.state.replaceSelection(data.replaceAll("\r\n", "\n")), {
            userEvent: "input.type",
            scrollIntoView: true,
          });
          return true;
        },
        // Dropped files are the page's to open.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
      EditorView.updateListener.of((update) => this.report(update)),
    ];
    return EditorState.create({ doc, extensions });
  }

  private report(update: ViewUpdate): void {
    if (!update.docChanged || update.transactions.some((transaction) => transaction.annotation(fromHost))) return;
    const changes: Ranged<string>[] = [];
    update.changes.iterChanges((from, to, _from, _to, text) => {
      changes.push({ from, to, value: text.toString().toWellFormed() });
    });
    const { from, to } = update.startState.selection.main;
    const event = update.transactions.find((it) => it.docChanged)?.annotation(Transaction.userEvent) ?? "";
    this.host.edited(JSON.stringify({ changes, selected: [from, to], event }));
  }
}
