// Just enough of JavaScript's syntax to read names and expressions from source.
"use strict";

const COMMENT_OR_STRING = /\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

// Without comments, and without strings of more than one letter.
const codeOf = (source) => String(source).replace(COMMENT_OR_STRING, (found) => (/^["']\w["']$/.test(found) ? found : ""));

// The names that do not follow a dot, and those that do.
const namesIn = (code) => [...new Set(code.match(/(?<![\w$"']|[^.]\.)[A-Za-z_$][\w$]*/g))];
const attributesIn = (code) => [...new Set(code.match(/(?<=[^.]\.)[A-Za-z_$][\w$]*/g))];

// From `start` up to the first letter in `endings` that is outside all brackets, or up to a bracket that closes.
function textUpTo(text, start, endings) {
  let depth = 0;
  for (let end = start; end < text.length; end++) {
    if (")]}".includes(text[end])) depth--;
    if (depth < 0 || (depth === 0 && endings.includes(text[end]))) return text.slice(start, end);
    if ("([{".includes(text[end])) depth++;
  }
  return text.slice(start);
}

// The text of each parameter of the function with which `code` begins.
function parametersOf(code) {
  const lone = code.match(/^(?:async\s+)?([\w$]+)\s*=>/);
  if (lone) return [lone[1]];
  const [list, parameters] = [textUpTo(code, code.indexOf("(") + 1, ""), []];
  for (let start = 0; start < list.length; start += parameters.at(-1).length + 1) parameters.push(textUpTo(list, start, ","));
  return parameters.map((parameter) => parameter.trim()).filter(Boolean);
}

// Each match of `pattern`, which must end with `=`, gives its first group and the expression that follows.
function assignmentsIn(source, pattern) {
  const text = source.replace(COMMENT_OR_STRING, (found) => (found.startsWith("/") ? "" : found));
  // A line that begins with a dot goes on from the line before.
  const joined = text.replace(/\s*\n\s*\.(?!\.)/g, ".");
  return [...joined.matchAll(pattern)].map((match) => [match[1], textUpTo(joined, match.index + match[0].length, ",;\n").trim()]);
}

// The names that the code takes from outside. One that it declares anywhere counts as its own everywhere.
function freeNamesIn(code) {
  const declared = code.match(/\b(?:const|let|var)\s+(?:[\w$]+|[[{][^=]*[\]}])/g) ?? [];
  const parameters = parametersOf(code).map((parameter) => parameter.split("=")[0]);
  const own = namesIn([...declared, ...parameters].join(" "));
  return namesIn(code).filter((name) => !own.includes(name));
}

module.exports = { assignmentsIn, attributesIn, codeOf, freeNamesIn, namesIn, parametersOf, textUpTo };
