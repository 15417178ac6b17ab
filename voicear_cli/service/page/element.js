/** Make an element. Strings among the children become text nodes, so nobody's text is ever read as HTML. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const $ = (id) => document.getElementById(id);
