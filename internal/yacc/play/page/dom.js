// @ts-check
// Making and finding elements. A string given to these is always text, never markup.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {...(Node | string)} children
 */
export function button(className, action, ...children) {
  const element = make("button", className, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * Is replaceChildren, but keeps each child that is the same as its replacement, so
 * that the browser need not lay it out and paint it again.
 * @param {Element} parent
 * @param {Element[]} children with no listeners
 */
export function update(parent, children) {
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
  for (const [i, child] of children.entries()) {
    const old = parent.children[i];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  }
}

/**
 * Returns a function that has draw called before the next frame, once for however many calls.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let request = 0;
  return () => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
  };
}

/** Sets a message's `quoted` parts as code. @param {string} message */
export function prose(message) {
  return message.split(/`([^`]+)`/).map((part, i) => (i % 2 ? make("code", "", visible(part)) : part));
}

/** Spells out line ends, controls, marks that reorder text, and spaces at either end. @param {string} text */
export function visible(text) {
  const spell = (/** @type {string} */ char) => ({ "\n": "\\n", "\t": "\\t" })[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, spell).replace(/^ +| +$/g, (spaces) => "␣".repeat(spaces.length));
}

/** Scrolls a panel to one of its children, unless all of that shows. The page itself stays still. @param {Element} child */
export function scrollTo(child) {
  const panel = /** @type {HTMLElement} */ (child.parentElement);
  const [inner, outer] = [child.getBoundingClientRect(), panel.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) panel.scrollTop += inner.top - outer.top;
}

/** @param {number} n @param {string} noun */
export function count(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/** The height of a line in an editor, and of a row in an outline, in pixels. It is --line in frame.css. */
export const lineHeight = 21;
