// @ts-check
// The railroad diagrams.

import { button, make, scrollTo } from "./dom.js";

/** @import {GrammarReport, Rule, Span} from "./api.js" */
/** @import {Editor} from "./editor.js" */

export class Diagrams {
  /** @type {Rule[]} */
  #rules = [];
  /** @type {Record<string, Span>} */
  #anchors = {};
  /** The figures, by what they show, so that an edit keeps the others. @type {Map<string, HTMLElement>} */
  #figures = new Map();
  #panel;
  #grammar;

  /** @param {HTMLElement} panel @param {Editor} grammar */
  constructor(panel, grammar) {
    this.#panel = panel;
    this.#grammar = grammar;
    panel.addEventListener("click", (event) => {
      const anchor = event.target instanceof Element && event.target.closest("a")?.getAttribute("href")?.slice(1);
      if (!anchor) return;
      event.preventDefault();
      const figure = this.#goToRule((rule) => rule.anchor === anchor);
      if (figure) figure.querySelector("button")?.focus({ preventScroll: true });
      else grammar.select(this.#anchors[anchor]);
    });
  }

  /** @param {Pick<GrammarReport, "rules" | "anchors">} report */
  show({ rules = [], anchors = {} }) {
    this.#rules = rules;
    this.#anchors = anchors;
    const old = this.#figures;
    this.#figures = new Map();
    for (const rule of rules) {
      const key = [rule.title, rule.comment, rule.svg].join("\n");
      this.#figures.set(key, old.get(key) ?? this.#figure(rule));
    }
    this.#panel.replaceChildren(...this.#figures.values());
  }

  /** Goes to the diagram of the rule that is written at an offset. @param {number} offset */
  goTo(offset) {
    this.#goToRule((rule) => rule.start <= offset && offset <= rule.end);
  }

  /** @param {(rule: Rule) => boolean} matches */
  #goToRule(matches) {
    const figure = this.#panel.children[this.#rules.findIndex(matches)];
    if (!figure) return null;
    this.#panel.querySelector(".current")?.classList.remove("current");
    figure.classList.add("current");
    scrollTo(figure);
    return figure;
  }

  /** @param {Rule} rule */
  #figure({ anchor, title, comment, svg }) {
    const name = button("title", () => this.#grammar.select(this.#anchors[anchor]), title);
    const figure = make("figure", "", make("figcaption", "", name, make("span", "", comment)));
    // This is the one place where the page takes markup. Package diagram has escaped the grammar's text in it.
    figure.insertAdjacentHTML("beforeend", svg);
    return figure;
  }
}
