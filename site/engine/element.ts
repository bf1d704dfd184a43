// Elements that are made again at each key or step, by the hundred.

/** With no template, since a template parses its text at every call. */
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

/** Like `replaceChildren`, but a child that would look the same stays, and is not laid out again. */
export function updateChildren(parent: Element, children: readonly Element[]): void {
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
  children.forEach((child, i) => {
    const old = parent.children.item(i);
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
}
