// Making an element with no template. A template parses its text at every call, which is too slow
// for what is made by the hundred at each key or step.

export function make(
  tag: keyof HTMLElementTagNameMap,
  className: string,
  ...children: (Node | string)[]
): HTMLElement {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}
