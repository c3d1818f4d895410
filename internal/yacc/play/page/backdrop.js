// @ts-check
// Draws the lines of an editor that are in view, with their numbers, colours and marks.

import { lineHeight, make, oncePerFrame, update } from "./dom.js";
import { Change, Lines, search } from "./text.js";

/** @import {Notes, Span} from "./api.js" */
/** @typedef {Span & {name: string}} Mark a span, and its class */

/** How many spans of a line get their colour. That keeps a minified file quick. */
const maxColours = 400;

export class Backdrop {
  /** @type {Notes} */
  notes = {};
  /** @type {Span | null} */
  pointed = null;
  redraw = oncePerFrame(() => this.#draw());

  #lines = new Lines("");
  #change = new Change("", "");
  #first = 0; // the first line that is drawn
  #area;
  #text = make("div", "lines");
  #gutter = make("div", "gutter");

  /** @param {HTMLTextAreaElement} area */
  constructor(area) {
    this.#area = area;
    area.before(Object.assign(make("div", "backdrop", this.#text, this.#gutter), { ariaHidden: "true" }));
    area.addEventListener("scroll", this.redraw);
    new ResizeObserver(() => this.#draw()).observe(area);
  }

  /** @param {Lines} lines @param {Notes} notes @param {Change} change since the notes were made */
  show(lines, notes, change) {
    this.notes = notes;
    this.#lines = lines;
    this.#change = change;
    this.redraw();
  }

  #draw() {
    const { scrollTop, scrollLeft, clientHeight } = this.#area;
    this.#first = Math.max(0, Math.floor(scrollTop / lineHeight) - 1);
    const end = Math.min(this.#lines.starts.length, Math.ceil((scrollTop + clientHeight) / lineHeight));
    const marks = this.#marks();
    const rows = [];
    const numbers = [];
    for (let n = this.#first; n < end; n++) {
      const line = this.#lines.span(n);
      const touching = marks.filter((mark) => mark.start <= line.end && mark.end >= line.start);
      rows.push(this.#row(line, [...this.#colours(line), ...touching]));
      const problems = touching.filter((mark) => mark.start >= line.start && mark.name !== "pointed");
      numbers.push(make("div", problems.map((mark) => mark.name).join(" "), String(n + 1)));
    }
    update(this.#text, rows);
    update(this.#gutter, numbers);
    const top = this.#first * lineHeight - scrollTop;
    this.#text.style.translate = `${-scrollLeft}px ${top}px`;
    this.#gutter.style.translate = `0 ${top}px`;
  }

  /** Returns the character at a point of the window, if any. @param {number} x @param {number} y @returns {Span | null} */
  characterAt(x, y) {
    const n = this.#first + Math.floor((y - this.#text.getBoundingClientRect().top) / lineHeight);
    if (n < this.#first || n >= Math.min(this.#first + this.#text.children.length, this.#lines.starts.length)) return null;
    const line = this.#lines.span(n);
    const start = line.start + search(line.end - line.start, (i) => this.#left(line.start + i + 1) > x);
    return start < line.end ? { start, end: start + 1 } : null;
  }

  /** Scrolls sideways to an offset, if it is out of view. @param {number} offset */
  revealColumn(offset) {
    this.#draw();
    const x = this.#left(offset) - this.#area.getBoundingClientRect().left;
    if (x < 0 || x > this.#area.clientWidth - lineHeight) this.#area.scrollLeft += x - this.#area.clientWidth / 2;
  }

  /** Returns where in the window an offset is drawn, or NaN. @param {number} offset */
  #left(offset) {
    const n = this.#lines.lineOf(offset);
    let rest = offset - this.#lines.starts[n];
    for (const piece of this.#text.children[n - this.#first]?.children ?? []) {
      const text = piece.firstChild;
      if (!(text instanceof Text)) continue;
      if (rest <= text.length) {
        const range = new Range();
        range.setStart(text, rest);
        return range.getBoundingClientRect().left;
      }
      rest -= text.length;
    }
    return NaN;
  }

  /** @returns {Mark[]} */
  #marks() {
    const marks = this.pointed ? [this.#mark(this.pointed.start, this.pointed.end, "pointed")] : [];
    for (const problem of this.notes.problems ?? []) {
      marks.push(this.#mark(problem.start, problem.end, problem.severity));
      for (const label of problem.labels ?? []) marks.push(this.#mark(label.start, label.end, "related"));
    }
    return marks;
  }

  /** @param {number} start @param {number} end @param {string} name @returns {Mark} */
  #mark(start, end, name) {
    return { start: this.#change.follow(start), end: this.#change.follow(end), name };
  }

  /** @param {Span} line */
  #colours(line) {
    if (!this.notes.colours) return [];
    const { names, role, start, end } = this.notes.colours;
    const first = search(role.length, (i) => this.#change.follow(end[i]) > line.start);
    const marks = [];
    for (let i = first; i < Math.min(role.length, first + maxColours); i++) {
      const mark = this.#mark(start[i], end[i], "role-" + names[role[i]]);
      if (mark.start >= line.end) break;
      marks.push(mark);
    }
    return marks;
  }

  /** Cuts a line wherever a mark starts or ends. An empty mark gets an empty piece. @param {Span} line @param {Mark[]} marks */
  #row(line, marks) {
    const inner = marks.flatMap((mark) => [mark.start, mark.end]).filter((at) => at > line.start && at < line.end);
    const cuts = [...new Set([line.start, line.end, ...inner])].sort((a, b) => a - b);
    const row = make("div", "");
    for (const [i, at] of cuts.entries()) {
      for (const mark of marks) {
        const hasNoText = mark.start === at && (mark.end === at || at === line.end);
        if (hasNoText) row.append(make("span", `${mark.name} between`));
      }
      if (at === line.end) break;
      const names = marks.filter((mark) => mark.start <= at && at < mark.end).map((mark) => mark.name);
      row.append(make("span", names.join(" "), this.#lines.text.slice(at, cuts[i + 1])));
    }
    return row;
  }
}
