// @ts-check
// An editor is a textarea with invisible text, so that typing, selection and
// screen readers are the browser's own. A backdrop draws the text behind it.

import { Backdrop } from "./backdrop.js";
import { find, lineHeight } from "./dom.js";
import { applied, Change, Lines, plain } from "./text.js";

/** @import {Label, Notes, Span} from "./api.js" */

const indentation = "    ";

export class Editor {
  /** Called after each edit, with the text, and whether it goes on with the edit before. @type {(text: string, joins: boolean) => void} */
  onEdit = () => {};
  /** Called with what the mouse or the caret points at. @type {(span: Span | null) => void} */
  onPoint = () => {};

  lines = new Lines("");
  /** How the file was saved. A textarea holds every line end as LF. */
  lineEnd = "\n";
  /** The text that the notes are about. Until new ones come, they follow the edits. */
  #noted = "";
  /** Escape was the last key, so Tab moves the focus. */
  #isLeaving = false;
  /** The kind of the latest edit, and the caret after it. A run of one kind is undone at once. */
  #run = { inputType: "", caret: -1 };
  #backdrop;

  /** @param {HTMLElement} pane */
  constructor(pane) {
    const area = find("textarea", HTMLTextAreaElement, pane);
    this.area = area;
    this.#backdrop = new Backdrop(area);
    area.addEventListener("beforeinput", (event) => {
      const hasMoved = area.selectionStart !== this.#run.caret || area.selectionEnd !== this.#run.caret;
      if (hasMoved || event.data === " " || event.inputType === "insertFromPaste") this.#run.inputType = "";
    });
    area.addEventListener("input", (event) => {
      const inputType = event instanceof InputEvent ? event.inputType : "other";
      const joins = inputType === this.#run.inputType;
      this.#read();
      this.#run = { inputType, caret: area.selectionEnd };
      this.onEdit(this.lines.text, joins);
    });
    area.addEventListener("keydown", (event) => this.#press(event));
    area.addEventListener("mousemove", (event) => {
      if (!event.buttons) this.onPoint(this.#backdrop.characterAt(event.clientX, event.clientY));
    });
    area.addEventListener("mouseleave", () => this.onPoint(null));
    document.addEventListener("selectionchange", () => this.pointAtCaret());
    // The list of problems may grow over the line that is being typed.
    new ResizeObserver(() => this.#revealCaret()).observe(area);
  }

  /** The text with the line ends that it was opened with. */
  get body() {
    return this.lineEnd === "\n" ? this.lines.text : this.lines.text.replaceAll("\n", this.lineEnd);
  }

  /** Whether offsets in the notes are offsets in the text. */
  get isCurrent() {
    return this.#noted === this.lines.text;
  }

  /** Starts afresh. @param {string} text @param {string} saved the file that it comes from */
  open(text, saved) {
    this.lineEnd = saved.match(/\r\n?|\n/)?.[0] ?? "\n";
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.area.scrollTo(0, 0);
    this.#read();
  }

  /** Puts a text in place of its own. With the focus, the caret goes to what changed. @param {string} text */
  show(text) {
    if (text !== this.lines.text) this.#replace(new Change(this.lines.text, text), "end");
  }

  /** @param {string} text what the notes are about @param {Notes} notes */
  annotate(text, notes) {
    this.#noted = text;
    this.#backdrop.show(this.lines, notes, new Change(text, this.lines.text));
  }

  /** Marks a span of the noted text, or none. @param {Span | null} span */
  point(span) {
    if (span === this.#backdrop.pointed) return;
    this.#backdrop.pointed = span;
    this.#backdrop.redraw();
  }

  /** Marks a span, and scrolls to it. @param {Span | null} span */
  showSpan(span) {
    if (span) this.reveal(span);
    this.point(span);
  }

  pointAtCaret() {
    if (document.activeElement === this.area) this.onPoint({ start: this.area.selectionStart, end: this.area.selectionEnd });
  }

  /** Scrolls to a span, unless some of it shows. @param {Span} span */
  reveal(span) {
    const area = this.area;
    const top = this.lines.lineOf(span.start) * lineHeight;
    const bottom = this.lines.lineOf(span.end) * lineHeight;
    const isHidden = bottom < area.scrollTop || top + 2 * lineHeight > area.scrollTop + area.clientHeight;
    if (isHidden) area.scrollTop = top - area.clientHeight / 3;
    if (top === bottom) this.#backdrop.revealColumn(span.start);
  }

  /** @param {Span} span */
  select(span) {
    this.area.setSelectionRange(span.start, span.end);
    this.area.focus();
    this.reveal(span);
  }

  /** Makes some edits, which are in order, as one step that can be undone. @param {Label[]} edits */
  apply(edits) {
    this.area.focus();
    this.show(plain(edits.reduceRight(applied, this.lines.text)));
    this.onEdit(this.lines.text, false);
  }

  #revealCaret() {
    if (document.activeElement === this.area) this.reveal({ start: this.area.selectionStart, end: this.area.selectionEnd });
  }

  #read() {
    this.lines = new Lines(this.area.value);
    this.#run.inputType = "";
    this.#backdrop.pointed = null;
    this.annotate(this.#noted, this.#backdrop.notes);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Shift") return;
    const isLeaving = this.#isLeaving;
    this.#isLeaving = event.key === "Escape";
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const { selectionStart: start, selectionEnd: end } = this.area;
    const isIndent = event.key === "Tab" && !isLeaving && (start < end || !event.shiftKey);
    if (!isIndent && event.key !== "Enter") return;
    event.preventDefault();
    const lineStart = this.lines.starts[this.lines.lineOf(start)];
    const before = this.lines.text.slice(lineStart, start);
    const unit = /^\t/m.test(this.lines.text) ? "\t" : indentation;
    if (!isIndent) {
      this.#replace({ start, end, text: "\n" + before.match(/^[ \t]*/)?.[0] }, "end");
    } else if (start === end) {
      this.#replace({ start, end, text: unit.slice(before.length % unit.length) }, "end");
    } else {
      const lines = this.lines.text.slice(lineStart, end);
      const text = event.shiftKey ? lines.replace(/^(\t| {1,4})/gm, "") : lines.replace(/^(?=.)/gm, unit);
      this.#replace({ start: lineStart, end, text }, "select");
    }
    this.onEdit(this.lines.text, false);
  }

  /** @param {Label} edit @param {SelectionMode} mode */
  #replace(edit, mode) {
    this.area.setRangeText(edit.text, edit.start, edit.end, mode);
    this.#read();
    this.#revealCaret();
  }
}
