// @ts-check
// The problems that have two readings: a grammar's conflicts, or an input's ties.

import { button, make, prose, scrollTo } from "./dom.js";
import { showView } from "./frame.js";

/** @import {Derivation, Problem} from "./api.js" */
/** @import {Editor} from "./editor.js" */

export class Readings {
  /** @type {Problem[]} */
  #all = [];
  #panel;
  #editor;

  /** @param {HTMLElement} panel @param {Editor} editor the one that the problems are in */
  constructor(panel, editor) {
    this.#panel = panel;
    this.#editor = editor;
    panel.addEventListener("mouseout", () => editor.point(null));
  }

  /** @param {Problem[]} problems @param {Element[]} rest what to show below them */
  show(problems, ...rest) {
    this.#all = problems;
    this.#panel.replaceChildren(...problems.map((problem) => this.#article(problem)), ...rest);
    document.querySelector(`#${this.#panel.id}-tab .badge`)?.replaceChildren(String(problems.length || ""));
  }

  /** @param {Problem} problem */
  goTo(problem) {
    showView(this.#panel.id);
    scrollTo(this.#panel.children[this.#all.indexOf(problem)]);
  }

  /** @param {Problem} problem */
  #article(problem) {
    const title = button("title", () => this.#editor.select(problem), ...prose(problem.message));
    const figures = (problem.readings ?? []).map((reading, i) => {
      const caption = make("figcaption", "", make("b", "", reading.label), i === 0 ? " is what the parser does" : " is the other reading");
      return make("figure", i === 0 ? "first" : "second", caption, this.#boxes(reading));
    });
    const cures = make("ul", "cures", ...(problem.cures ?? []).map((cure) => make("li", "", ...prose(cure))));
    const hint = make("p", "hint", ...prose(problem.hint));
    const drawn = [make("div", "readings", ...figures), cures, make("details", "", make("summary", "", "As text"), hint)];
    return make("article", "", make("h3", "", title), ...(figures.length ? drawn : [hint]));
  }

  /** A tree is drawn as boxes within boxes, which wrap to fit any width. @param {Derivation} parent @returns {HTMLElement} */
  #boxes({ children = [] }) {
    const boxes = children.map((node) => {
      const rule = node.rule;
      if (!rule) return make("span", `leaf ${node.dot}`, node.label);
      const name = button("title", () => this.#editor.select(rule), node.label);
      name.addEventListener("mouseover", () => this.#editor.showSpan(rule));
      return make("div", node.isOrigin ? "box origin" : "box", name, this.#boxes(node));
    });
    return make("div", "boxes", ...boxes);
  }
}
