// @ts-check
// A tree as an outline, or a list of tokens. Only the rows in view are drawn.

import { lineHeight, make, oncePerFrame, update, visible } from "./dom.js";
import { Change, Lines, search } from "./text.js";

/** @import {Rows, Span} from "./api.js" */
/** @import {Editor} from "./editor.js" */

/** The most characters of a node's text that its row shows. */
const maxExcerpt = 120;
/** The most levels that the outermost row in view is indented by, and that the path names. */
const maxLevels = 10;

/** @type {Rows} */
export const noRows = { shapes: [], shape: [], depth: [], start: [], end: [] };

export class Outline {
  #rows = noRows;
  #lines = new Lines("");
  /** Where the folded nodes are. They follow the edits, so they outlast a parse. @type {{start: number, depth: number}[]} */
  #folds = [];
  /** The rows that are in no folded one. @type {number[]} */
  #unfolded = [];
  #deepest = 0;
  #current = -1;
  #id;
  #editor;
  #box = make("div", "outline");
  #path = make("p", "path");
  #sheet = make("div", "sheet");
  #redraw = oncePerFrame(() => this.#draw());

  /** @param {HTMLElement} panel @param {Editor} editor the input's */
  constructor(panel, editor) {
    const box = Object.assign(this.#box, { role: "tree", tabIndex: 0, ariaLabel: panel.id });
    this.#id = panel.id;
    this.#editor = editor;
    box.append(this.#sheet);
    panel.append(box, this.#path);
    box.addEventListener("scroll", this.#redraw);
    new ResizeObserver(() => this.#draw()).observe(box);
    box.addEventListener("keydown", (event) => this.#press(event));
    box.addEventListener("mousemove", (event) => editor.showSpan(this.#span(this.#rowAt(event))));
    box.addEventListener("mouseleave", () => editor.point(document.activeElement === box ? this.#span(this.#current) : null));
    box.addEventListener("blur", () => editor.point(null));
    // There is no click if a row is drawn again while the button is down, so the press itself acts.
    this.#sheet.addEventListener("mousedown", (event) => {
      if (event.button !== 0) return;
      const row = this.#rowAt(event);
      const isOnFold = event.target instanceof Element && event.target.matches(".fold");
      if (isOnFold) this.#toggle(row);
      this.#go(row);
      if (isOnFold || event.detail !== 2) return;
      event.preventDefault(); // or the outline would take the focus back
      this.#choose();
    });
  }

  /** @param {Lines} lines the text that was parsed @param {Rows} rows */
  show(lines, rows) {
    const change = new Change(this.#lines.text, lines.text);
    this.#folds = rows === noRows ? [] : this.#folds.map(({ start, depth }) => ({ start: change.follow(start), depth }));
    this.#lines = lines;
    this.#rows = rows;
    this.#deepest = rows.depth.reduce((a, b) => Math.max(a, b), 0);
    this.#current = -1;
    this.#refold();
  }

  /**
   * Goes to the innermost row that holds a span, and returns that row's own.
   * A caret counts for what it touches, the text after it first.
   * @param {Span} span
   */
  goTo(span) {
    const { start, end, depth } = this.#rows;
    let best = -1;
    for (const row of this.#unfolded) {
      const holds = start[row] <= span.start && span.end <= end[row] && start[row] < end[row];
      if (holds && (best < 0 || span.start < end[row] || depth[row] > depth[best])) best = row;
    }
    // Between a root's children lies only skipped text, which is not worth a scroll to the top.
    if (best === 0 && this.#hasChildren(0)) best = -1;
    this.#setCurrent(best);
    return this.#span(best);
  }

  /** Returns null for no row, or if the text has changed since. @param {number} row @returns {Span | null} */
  #span(row) {
    return row < 0 || this.#lines.text !== this.#editor.lines.text ? null : { start: this.#rows.start[row], end: this.#rows.end[row] };
  }

  /** @param {MouseEvent} event */
  #rowAt(event) {
    return this.#unfolded[Math.floor((event.clientY - this.#sheet.getBoundingClientRect().top) / lineHeight)] ?? -1;
  }

  /** Returns a row's index among the unfolded. @param {number} row */
  #position(row) {
    return search(this.#unfolded.length, (i) => this.#unfolded[i] >= row);
  }

  /** @param {number} row */
  #hasChildren(row) {
    return this.#rows.depth[row + 1] > this.#rows.depth[row];
  }

  /** Returns -1 for a root. @param {number} row */
  #parent(row) {
    const { depth } = this.#rows;
    return row > 0 && depth[row] > 0 ? depth.lastIndexOf(depth[row] - 1, row) : -1;
  }

  /** @param {number} row */
  #isFolded(row) {
    return this.#folds.some((fold) => fold.start === this.#rows.start[row] && fold.depth === this.#rows.depth[row]) && this.#hasChildren(row);
  }

  /** @param {number} row */
  #toggle(row) {
    const [start, depth] = [this.#rows.start[row], this.#rows.depth[row]];
    if (this.#isFolded(row)) this.#folds = this.#folds.filter((fold) => fold.start !== start || fold.depth !== depth);
    else this.#folds.push({ start, depth });
    this.#refold();
  }

  #refold() {
    const { depth } = this.#rows;
    this.#unfolded = [];
    let foldedAt = Infinity;
    for (let row = 0; row < depth.length; row++) {
      if (depth[row] > foldedAt) continue;
      this.#unfolded.push(row);
      foldedAt = this.#isFolded(row) ? depth[row] : Infinity;
    }
    this.#sheet.style.height = `${this.#unfolded.length * lineHeight}px`;
    this.#redraw();
  }

  /** @param {number} row */
  #go(row) {
    if (row < 0) return;
    this.#setCurrent(row);
    this.#editor.showSpan(this.#span(row));
  }

  #choose() {
    const span = this.#span(this.#current);
    if (span) this.#editor.select(span);
  }

  /** @param {number} row */
  #setCurrent(row) {
    if (row === this.#current) return;
    this.#current = row;
    const box = this.#box;
    const top = this.#position(row) * lineHeight;
    const overshoot = Math.min(0, top - box.scrollTop) || Math.max(0, top + 1.5 * lineHeight - box.scrollTop - box.clientHeight);
    if (row >= 0) box.scrollTop = Math.abs(overshoot) > 2 * lineHeight ? top - box.clientHeight / 2 : box.scrollTop + overshoot;
    this.#redraw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const row = this.#current;
    const isOpen = this.#hasChildren(row) && !this.#isFolded(row);
    const page = Math.floor(this.#box.clientHeight / lineHeight) - 1;
    const move = (/** @type {number} */ step) => {
      const position = (row < 0 ? -1 : this.#position(row)) + step;
      this.#go(this.#unfolded[Math.max(0, Math.min(position, this.#unfolded.length - 1))] ?? -1);
    };
    const action = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      PageDown: () => move(page),
      PageUp: () => move(-page),
      Home: () => move(-Infinity),
      End: () => move(Infinity),
      ArrowLeft: () => (isOpen ? this.#toggle(row) : this.#go(this.#parent(row))),
      ArrowRight: () => (this.#isFolded(row) ? this.#toggle(row) : move(1)),
      Enter: () => this.#choose(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#box;
    const { shapes, shape, depth } = this.#rows;
    const first = Math.max(0, Math.floor(scrollTop / lineHeight) - 4);
    const inView = this.#unfolded.slice(first, Math.ceil((scrollTop + clientHeight) / lineHeight) + 4);
    const depths = inView.map((row) => depth[row]);
    const outdent = Math.max(0, Math.min(...depths) - maxLevels);
    // The style sheet fits so many levels into a part of the width. For most trees the number is the same at any scroll.
    const levels = Math.max(1, Math.min(this.#deepest, 2 * maxLevels), Math.max(...depths) - outdent);
    this.#sheet.style.setProperty("--levels", String(levels));
    this.#sheet.style.paddingTop = `${first * lineHeight}px`;
    update(this.#sheet, inView.map((row) => this.#element(row, outdent)));
    this.#box.setAttribute("aria-activedescendant", inView.includes(this.#current) ? `${this.#id}-${this.#current}` : "");

    const path = [];
    for (let row = this.#current; row >= 0 && path.length < maxLevels; row = this.#parent(row)) path.unshift(shapes[shape[row]].kind);
    update(this.#path, path.map((name) => make("span", "", name)));
  }

  /** @param {number} row @param {number} outdent */
  #element(row, outdent) {
    const { shapes, shape, depth, start, end } = this.#rows;
    const { kind, field, sort } = shapes[shape[row]];
    const text = this.#lines.text.slice(start[row], Math.min(end[row], start[row] + maxExcerpt));
    const element = make("div", `row ${sort}`, make("span", "indent"), make("span", this.#hasChildren(row) ? "fold" : "leaf"));
    if (field) element.append(make("span", "field", `${field}:`));
    element.append(make("span", kind === text && sort !== "node" ? "kind spelt" : "kind", visible(kind)));
    if (sort === "node") element.append(make("span", "excerpt", visible(text.replace(/\s+/g, " ").trim())));
    else if (text) element.append(make("span", "text", visible(text)));
    if (sort !== "node" && sort !== "token") element.append(make("span", "note", sort));
    element.append(make("span", "place", this.#lines.place(start[row])));

    element.id = `${this.#id}-${row}`;
    element.role = "treeitem";
    element.ariaLevel = String(depth[row] + 1);
    element.ariaSelected = String(row === this.#current);
    if (this.#hasChildren(row)) element.ariaExpanded = String(!this.#isFolded(row));
    element.style.setProperty("--depth", String(depth[row] - outdent));
    return element;
  }
}
