// @ts-check
// The verdict above an editor, and the list of problems below it.

import { button, count, find, make, prose, scrollTo } from "./dom.js";

/** @import {Fix, Problem, Span} from "./api.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Lines} from "./text.js" */

export class Problems {
  /** Called to show the readings of a conflict or a tie. @type {(problem: Problem) => void} */
  onReadings = () => {};

  /** @type {Problem[]} */
  #all = [];
  /** The index of the one that was last selected. */
  #latest = -1;
  #editor;
  #list;
  #verdict;
  #detail;

  /** @param {HTMLElement} pane @param {Editor} editor */
  constructor(pane, editor) {
    this.#editor = editor;
    this.#list = find(".problems", HTMLElement, pane);
    this.#verdict = find(".verdict", HTMLElement, pane);
    this.#detail = find(".detail", HTMLElement, pane);
  }

  /** @param {Lines} lines the text that they are in @param {Problem[]} problems @param {string} detail */
  show(lines, problems, detail) {
    this.#all = problems;
    this.#latest = -1;
    this.#list.replaceChildren(...problems.map((problem) => this.#item(lines, problem)));
    const errors = problems.filter((problem) => problem.severity === "error").length;
    if (errors) this.#say("error", count(errors, "error"));
    else if (problems.length) this.#say("warning", count(problems.length, "warning"));
    else this.#say("good", "No errors");
    const lineEnd = { "\r\n": "CRLF", "\r": "CR" }[this.#editor.lineEnd];
    this.#detail.textContent = [detail, lineEnd].filter(Boolean).join(" · ");
  }

  /** Says that the text was not looked at, and takes its marks away. @param {string} verdict */
  suspend(verdict) {
    this.#editor.annotate(this.#editor.lines.text, {});
    this.show(this.#editor.lines, [], "");
    this.#say("", verdict);
  }

  /** Selects the problem after the selected one, or else the first from the caret on. After the last comes the first. */
  next() {
    if (!this.#all.length) return;
    const caret = this.#editor.area.selectionStart;
    if (this.#all[this.#latest]?.start === caret) this.#latest = (this.#latest + 1) % this.#all.length;
    else this.#latest = Math.max(0, this.#all.findIndex((problem) => problem.start >= caret));
    this.#editor.select(this.#all[this.#latest]);
    scrollTo(this.#list.children[this.#latest]);
  }

  fixNearest() {
    const caret = this.#editor.area.selectionStart;
    const distance = (/** @type {Span} */ span) => Math.max(0, span.start - caret, caret - span.end);
    const [nearest] = this.#all.filter((problem) => problem.fix).sort((a, b) => distance(a) - distance(b));
    if (nearest?.fix) this.#apply(nearest.fix);
  }

  /** A fix is for the text that it was found in, and no later one. @param {Fix} fix */
  #apply(fix) {
    if (this.#editor.isCurrent) this.#editor.apply(fix.edits);
  }

  /** @param {string} tone @param {string} verdict */
  #say(tone, verdict) {
    this.#verdict.className = `verdict ${tone}`;
    if (this.#verdict.textContent !== verdict) this.#verdict.textContent = verdict; // or it is read out again
  }

  /** @param {Lines} lines @param {Problem} problem */
  #item(lines, problem) {
    const link = (/** @type {Span} */ span, /** @type {string} */ className, /** @type {string} */ text) =>
      button(className, () => this.#editor.select(span), make("span", "place", lines.place(span.start)), make("span", "", ...prose(text)));
    const item = make("li", problem.severity, link(problem, "message", problem.message));
    item.addEventListener("click", () => (this.#latest = this.#all.indexOf(problem)));
    const fix = problem.fix;
    if (fix) item.append(button("fix", () => this.#apply(fix), ...prose(fix.message)));
    if (problem.code === "conflict" || problem.code === "ambiguous") {
      item.append(button("", () => this.onReadings(problem), "Show both readings"));
      return item;
    }
    for (const label of problem.labels ?? []) item.append(link(label, "label", label.text));
    if (problem.hint) item.append(make("p", "hint", ...prose(problem.hint)));
    return item;
  }
}
