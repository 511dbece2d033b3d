// Making elements. Strings become text nodes, so a name or a log can never become markup.
"use strict";

// For example, element("p.note", { title: "A note" }, "Some text").
function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length > 0) made.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function button(selector, content, label, onClick) {
  const made = element(`button${selector}`, { type: "button" }, content);
  if (label) Object.assign(made, { title: label, ariaLabel: label });
  made.addEventListener("click", onClick);
  return made;
}

// Outlines in a box of 16 by 16. Fonts differ too much in these signs.
const ICONS = {
  first: "M4 3v10M12 3 6.5 8 12 13z",
  back: "M10.5 3 5.5 8l5 5",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3v10M10.5 3v10",
  forward: "M5.5 3l5 5-5 5",
  last: "M12 3v10M4 3l5.5 5L4 13z",
  plus: "M3 8h10M8 3v10",
  minus: "M3 8h10",
  enlarge: "M9.5 3H13v3.5M6.5 13H3V9.5M13 3 9 7M3 13l4-4",
  close: "M4 4l8 8M12 4l-8 8",
};

function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "icon");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
