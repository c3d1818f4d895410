// @ts-check
// The parts of the page that know nothing of grammars: tabs, dividers and the theme.

import { find } from "./dom.js";
import { recall, remember } from "./store.js";

const tabs = [...document.querySelectorAll("button")].filter((element) => element.role === "tab");

/** Shows one of the views, and hides the others. @param {string} id */
export function showView(id) {
  for (const tab of tabs) {
    const panel = find(`#${tab.getAttribute("aria-controls")}`, HTMLElement);
    panel.hidden = panel.id !== id;
    tab.ariaSelected = String(!panel.hidden);
    tab.tabIndex = panel.hidden ? -1 : 0;
  }
}

/** Moves the focus from the grammar to the input, to the view, and round again. @param {number} step */
export function focusNextPane(step) {
  const stops = [...document.querySelectorAll("textarea, [role=tabpanel][tabindex]:not([hidden]), :not([hidden]) > .outline")];
  const from = stops.findIndex((stop) => stop.closest(".pane")?.contains(document.activeElement));
  const stop = stops.at((from + step) % stops.length);
  if (stop instanceof HTMLElement) stop.focus();
}

/** A divider sets the CSS variable of its name. @param {"across" | "down"} id */
function setUpDivider(id) {
  const main = find("main", HTMLElement);
  const divider = find(`#${id}`, HTMLElement);
  const move = (/** @type {number} */ percent) => {
    divider.ariaValueNow = Math.max(15, Math.min(percent, 85)).toFixed(1);
    main.style.setProperty(`--${id}`, `${divider.ariaValueNow}%`);
  };
  divider.addEventListener("pointerdown", (event) => divider.setPointerCapture(event.pointerId));
  divider.addEventListener("pointermove", (event) => {
    if (!divider.hasPointerCapture(event.pointerId)) return;
    const box = main.getBoundingClientRect();
    move(100 * (id === "across" ? (event.clientX - box.left) / box.width : (event.clientY - box.top) / box.height));
  });
  divider.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -3, ArrowUp: -3, ArrowRight: 3, ArrowDown: 3 }[event.key];
    if (step) move(Number(divider.ariaValueNow) + step);
  });
  move(Number(divider.ariaValueNow));
}

/** The theme is the system's, until the user picks the other. */
function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const toggle = find("#theme", HTMLButtonElement);
  let theme = recall("theme") ?? "";
  const isDark = () => (theme ? theme === "dark" : system.matches);
  const apply = () => {
    document.documentElement.style.colorScheme = theme;
    toggle.textContent = isDark() ? "Light" : "Dark";
  };
  toggle.addEventListener("click", () => {
    theme = isDark() ? "light" : "dark";
    remember("theme", theme);
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}

tabs.forEach((tab, i) => {
  tab.addEventListener("click", () => showView(tab.getAttribute("aria-controls") ?? ""));
  tab.addEventListener("keydown", (event) => {
    const index = { ArrowLeft: i - 1, ArrowRight: (i + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (index === undefined) return;
    tabs.at(index)?.focus();
    tabs.at(index)?.click();
  });
});
showView("tree");
setUpDivider("across");
setUpDivider("down");
setUpTheme();
