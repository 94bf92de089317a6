import highlighter from 'highlight.js/lib/core';
import css from 'highlight.js/lib/languages/css';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import 'highlight.js/styles/github-dark.css';

for (const [name, language] of Object.entries({ css, typescript, xml })) highlighter.registerLanguage(name, language);

/** The text of a file as coloured HTML, escaped. The ending of its `path` names the language. */
export function highlight(path: string, text: string): string {
  return highlighter.highlight(text, { language: path.slice(path.lastIndexOf('.') + 1) }).value;
}
